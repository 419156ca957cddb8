import { clipPolygon, clipSegment } from '../clip.js';
import type { Figure } from '../drawing/figure.js';
import { LABEL_SIZE, labelFigures, type Label, type Labels } from '../drawing/labels.js';
import { PLAN_COLOURS } from '../drawing/palette.js';
import {
  between,
  distanceBetween,
  padRect,
  rectAround,
  rectsMeet,
  type Rect,
  type Vec2,
} from '../rect.js';
import type { AnnotationType } from './annotation.js';

const PIN_RADIUS = 6;
const LABEL_GAP = 11;
const TICK = 6;
const HALO = 4;

/** How far a mark can reach beyond the box around its points, in pixels. */
export const MARK_REACH = LABEL_GAP + LABEL_SIZE + HALO;

interface LabelAnchor {
  /** In pixels. */
  at: Vec2;
  /** The point of the label that goes there, as fractions of its width and height. */
  align: Vec2;
}

/** An annotation as it lies on the screen. */
export class AnnotationMark {
  label: Label | null = null;

  constructor(
    private readonly type: AnnotationType,
    private readonly points: Vec2[],
  ) {}

  /** The pixels of its pin, which no label may cover. */
  get pinRect(): Rect | null {
    return this.type === 'pin' ? padRect(rectAround(this.points), PIN_RADIUS) : null;
  }

  /** The labels that it could have, best first: whole on any side, and then cut to one line. */
  *labelChoices(text: string, labels: Labels): Generator<Label> {
    if (text.trim() === '') return;
    const whole = labels.place(text, [0, 0], [0, 0]);
    const anchors = this.labelAnchors(whole.rect.maxX);
    for (const { at, align } of anchors) yield labels.place(text, at, align);
    if (whole.lines.length === 1) return;
    for (const { at, align } of anchors) yield labels.place(text, at, align, 1);
  }

  /** Whether its lines or its pin meet a box of pixels. The inside of a rectangle does not count. */
  meets(region: Rect): boolean {
    const padded = padRect(region, this.type === 'pin' ? PIN_RADIUS : 0);
    return this.points.some(
      (to, at) => clipSegment(this.points.at(at - 1)!, to, padded).length > 0,
    );
  }

  /** Whether a pixel is inside a rectangle: on the same side of all four edges. */
  encloses([x, y]: Vec2): boolean {
    const sides = this.points.map(([toX, toY], at) => {
      const [fromX, fromY] = this.points.at(at - 1)!;
      return Math.sign((toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX));
    });
    return Math.abs(sides.reduce((sum, side) => sum + side)) === 4;
  }

  labelMeets(region: Rect): boolean {
    return this.label !== null && rectsMeet(this.label.rect, region);
  }

  /** Lines are clipped to `screen`, since canvases would misplace a far end. */
  figures(screen: Rect, isSelected: boolean): Figure[] {
    const colour = PLAN_COLOURS.annotations[this.type];
    return this.type === 'pin'
      ? this.pinFigures(colour, isSelected)
      : this.lineFigures(padRect(screen, 2 * HALO), colour, isSelected);
  }

  labelFigures(): Figure[] {
    return this.label ? labelFigures(this.label, PLAN_COLOURS.annotations[this.type]) : [];
  }

  /** The places where the label could go, best first. */
  private labelAnchors(labelWidth: number): LabelAnchor[] {
    const { type, points } = this;
    const across = points[points.length >> 1];
    const [x, y] = between(points[0], across);
    const { minX, minY, maxX, maxY } = padRect(rectAround(points), LABEL_GAP);
    const right: LabelAnchor = { at: [maxX, y], align: [0, 0.5] };
    const left: LabelAnchor = { at: [minX, y], align: [1, 0.5] };
    const above: LabelAnchor = { at: [x, minY], align: [0.5, 1] };
    const below: LabelAnchor = { at: [x, maxY], align: [0.5, 0] };
    if (type === 'pin') return [right, left, above, below];
    // A label that would hide its own mark goes beside it.
    const hides = distanceBetween(points[0], across) < labelWidth + 2 * LABEL_GAP;
    if (hides) return [above, below, right, left];
    const along = [0.5, 0.25, 0.75].map((share) => between(points[0], across, share));
    return [...along.map((at): LabelAnchor => ({ at, align: [0.5, 0.5] })), above, below];
  }

  private pinFigures(fill: string, isSelected: boolean): Figure[] {
    const disc = { type: 'disc', center: this.points[0] } as const;
    const pin = { ...disc, radius: PIN_RADIUS, fill, stroke: '#ffffff', width: 2 };
    const halo = { ...disc, radius: PIN_RADIUS + HALO, fill: PLAN_COLOURS.selected };
    return isSelected ? [halo, pin] : [pin];
  }

  private lineFigures(screen: Rect, colour: string, isSelected: boolean): Figure[] {
    const closed = this.type === 'rectangle';
    const lines = closed
      ? [clipPolygon(this.points, screen)]
      : dimensionLines(this.points).map(([a, b]) => clipSegment(a, b, screen));
    const path = { type: 'path', lines, closed } as const;
    // A wider light line underneath keeps the line visible over dark walls.
    const casing = isSelected
      ? { stroke: PLAN_COLOURS.selected, width: 6 }
      : { stroke: '#ffffff', width: 3.5 };
    const tint = closed ? { fill: colour, opacity: 0.1 } : {};
    return [
      { ...path, ...tint, ...casing },
      { ...path, stroke: colour, width: 1.5 },
    ];
  }
}

/** The line, and a tick across each end. */
function dimensionLines([a, b]: Vec2[]): Vec2[][] {
  const share = TICK / (distanceBetween(a, b) || 1);
  const [acrossX, acrossY] = [(a[1] - b[1]) * share, (b[0] - a[0]) * share];
  const tick = ([x, y]: Vec2): Vec2[] => [
    [x - acrossX, y - acrossY],
    [x + acrossX, y + acrossY],
  ];
  return [[a, b], tick(a), tick(b)];
}
