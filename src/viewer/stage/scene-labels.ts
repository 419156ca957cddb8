import type { Vec3 } from 'boxwood-bvh';
import { Vector3 } from 'three';
import type { Stage } from './stage.js';
import { textElement } from '../widgets/markup.js';

export interface Label {
  text: string;
  point: Vec3;
  colour: string;
}

/** Text that floats just above points of the scene, and follows the camera. */
export class SceneLabels {
  private readonly layer = Object.assign(document.createElement('div'), {
    className: 'scene-labels',
  });
  private labels: Label[] = [];

  constructor(
    private readonly stage: Stage,
    signal: AbortSignal,
  ) {
    stage.canvas.after(this.layer);
    stage.on('camera', () => this.place(), signal);
    signal.addEventListener('abort', () => this.layer.remove());
  }

  show(labels: Label[]): void {
    this.labels = labels;
    this.layer.replaceChildren(...labels.map(({ text }) => textElement('span', text)));
    this.place();
  }

  private place(): void {
    this.labels.forEach(({ point, colour }, at) => {
      const element = this.layer.children[at] as HTMLElement;
      const { x, y } = this.stage.toScreen(point);
      element.hidden = Math.abs(new Vector3(...point).project(this.stage.camera).z) > 1;
      element.style.cssText = `--x: ${x}px; --y: ${y}px; --colour: ${colour}`;
    });
  }
}
