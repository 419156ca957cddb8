import type { Vec3 } from 'boxwood-bvh';
import { Dot, HOVERED, MARKED, sidesOfPath, Stroke } from '../../stage/marks.js';
import { SceneLabels, type Label } from '../../stage/scene-labels.js';
import type { Viewer } from '../../viewer.js';
import { find, fromTemplate } from '../../widgets/markup.js';
import { displayOf, type Measurement } from './measurement.js';

/** The measurement that is being made, and what the pointer is on. */
export interface Draft {
  points: Vec3[];
  /** Lines beside those that join the points. */
  lines: Vec3[];
  label: Omit<Label, 'colour'> | null;
}

/** Draws measurements in the scene and lists them in the panel. */
export class MeasurementView {
  private readonly dots = new Dot(MARKED, 10);
  private readonly lines = new Stroke(MARKED);
  private readonly draftDots = new Dot(HOVERED);
  private readonly draftLines = new Stroke(HOVERED);
  private readonly labels: SceneLabels;
  private readonly draftLabel: SceneLabels;

  constructor(
    private readonly viewer: Viewer,
    private readonly panel: HTMLElement,
    signal: AbortSignal,
  ) {
    const { stage } = viewer;
    for (const mark of [this.dots, this.lines, this.draftDots, this.draftLines]) {
      stage.addOverlay(mark, signal);
    }
    this.draftLabel = new SceneLabels(stage, signal);
    this.labels = new SceneLabels(stage, signal);
  }

  show(measurements: Measurement[], onDelete: (measurement: Measurement) => void): void {
    const displays = measurements.map((measurement) => displayOf(this.viewer, measurement));
    const rows = measurements.map((measurement, at) => {
      const row = fromTemplate(find(this.panel, 'template'));
      const value = displays[at]?.value ?? measurement.kind;
      find(row, 'strong').textContent = value;
      find(row, 'button').ariaLabel = `Delete ${value}`;
      find(row, '.note').textContent = displays[at]?.detail ?? 'No value yet';
      find(row, 'button').onclick = () => onDelete(measurement);
      return row;
    });
    find(this.panel, '.measurements').replaceChildren(...rows);
    find(this.panel, '.spoken').textContent = displays.at(-1)?.value ?? '';

    const drawn = displays.filter((display) => display !== null);
    const dotsOf = ({ kind, anchors }: Measurement, at: number): Vec3[] =>
      kind === 'Clearance' ? (displays[at]?.lines ?? []) : anchors.map(({ point }) => point);
    this.dots.show(measurements.flatMap(dotsOf));
    this.lines.show(drawn.flatMap(({ lines }) => lines));
    this.labels.show(
      drawn.map(({ value, labelAt }) => ({ text: value, point: labelAt, colour: MARKED })),
    );
    this.viewer.stage.requestDraw();
  }

  showDraft({ points, lines, label }: Draft): void {
    this.draftDots.show(points);
    this.draftLines.show([...sidesOfPath(points), ...lines]);
    this.draftLabel.show(label ? [{ ...label, colour: HOVERED }] : []);
    this.viewer.stage.requestDraw();
  }
}
