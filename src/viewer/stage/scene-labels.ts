import type { Vec3 } from 'boxwood-bvh';
import { rectsMeet, type Rect } from 'boxwood-bvh/plan';
import { Vector3 } from 'three';
import type { Stage } from './stage.js';
import { textElement } from '../widgets/markup.js';

export interface Label {
  text: string;
  point: Vec3;
  colour: string;
}

/**
 * Text that floats just above points of the scene, and follows the camera. Of two labels that would
 * overlap, only the nearer shows.
 */
export class SceneLabels {
  private readonly layer = Object.assign(document.createElement('div'), {
    className: 'scene-labels',
  });
  /** Each with its element, and that element's size in CSS pixels. */
  private labels: (Label & { element: HTMLElement; width: number; height: number })[] = [];

  constructor(
    private readonly stage: Stage,
    signal: AbortSignal,
  ) {
    stage.canvas.after(this.layer);
    stage.on('camera', () => this.place(), signal);
    signal.addEventListener('abort', () => this.layer.remove());
  }

  show(labels: Label[]): void {
    const elements = labels.map(({ text }) => textElement('span', text));
    this.layer.replaceChildren(...elements);
    this.labels = elements.map((element, at) => {
      return { ...labels[at], element, width: element.offsetWidth, height: element.offsetHeight };
    });
    this.place();
  }

  private place(): void {
    const { stage } = this;
    const nearestFirst = this.labels
      .map((label) => ({ ...label, depth: new Vector3(...label.point).project(stage.camera).z }))
      .sort((a, b) => a.depth - b.depth);
    const taken: Rect[] = [];
    for (const { element, point, colour, width, height, depth } of nearestFirst) {
      const { x, y } = stage.toScreen(point);
      const rect = { minX: x - width / 2, maxX: x + width / 2, minY: y - height, maxY: y };
      element.hidden = Math.abs(depth) > 1 || taken.some((other) => rectsMeet(other, rect));
      element.style.cssText = `--x: ${x}px; --y: ${y}px; --colour: ${colour}`;
      if (!element.hidden) taken.push(rect);
    }
  }
}
