import { rectCorners, type Rect, type Vec2 } from '../rect.js';
import type { Figure } from './figure.js';

const TEXT_WIDTH = 180;
const MAX_LINES = 5;
/** More than `MAX_LINES` can hold, so that the rest of a huge text is never measured. */
const MAX_CHARACTERS = 2000;
const LINE_HEIGHT = 15;
const BASELINE = 11.5;
const PADDING: Vec2 = [5, 2];
/** How many wrapped texts are cached. It is more than one frame shows, so none is wrapped twice. */
const CACHE_SIZE = 5000;

/** No label is wider or taller, in pixels. */
export const LABEL_SIZE = TEXT_WIDTH + 2 * PADDING[0];

export interface Label {
  lines: string[];
  rect: Rect;
}

/** Lays out text in boxes of a limited size, which is what lets culling allow for them. */
export class Labels {
  private readonly wrapped = new Map<string, { lines: string[]; width: number }>();
  private readonly segmenter = new Intl.Segmenter();

  constructor(private readonly measure: (text: string) => number) {}

  /**
   * @param align Which point of the label is at `[x, y]`, as shares of its width and height.
   * @param maxLines A text that needs more ends in an ellipsis.
   */
  place(text: string, [x, y]: Vec2, align: Vec2, maxLines = MAX_LINES): Label {
    const key = `${maxLines} ${text}`;
    if (!this.wrapped.has(key)) {
      if (this.wrapped.size >= CACHE_SIZE) this.wrapped.clear();
      const lines = this.wrap(text, maxLines);
      this.wrapped.set(key, { lines, width: Math.max(...lines.map(this.measure)) });
    }
    const { lines, width: textWidth } = this.wrapped.get(key)!;
    const width = textWidth + 2 * PADDING[0];
    const height = lines.length * LINE_HEIGHT + 2 * PADDING[1];
    const [minX, minY] = [x - align[0] * width, y - align[1] * height];
    return { lines, rect: { minX, minY, maxX: minX + width, maxY: minY + height } };
  }

  private wrap(text: string, maxLines: number): string[] {
    const lines: string[] = [];
    let rest = text.replace(/\s+/g, ' ').trim().slice(0, MAX_CHARACTERS);
    while (this.measure(rest) > TEXT_WIDTH) {
      const isLast = lines.length === maxLines - 1;
      const start = this.fittingStart(rest);
      if (isLast || start === '') return [...lines, `${start}…`];
      const end = start.includes(' ') ? start.lastIndexOf(' ') : start.length;
      lines.push(rest.slice(0, end));
      rest = rest.slice(end).trimStart();
    }
    return [...lines, rest];
  }

  /** Whole characters, leaving room for an ellipsis. */
  private fittingStart(text: string): string {
    let start = '';
    for (const { segment } of this.segmenter.segment(text)) {
      if (this.measure(`${start}${segment}…`) > TEXT_WIDTH) break;
      start += segment;
    }
    return start;
  }
}

export function labelFigures({ lines, rect }: Label, colour: string): Figure[] {
  const middle = (rect.minX + rect.maxX) / 2;
  const baseline = rect.minY + PADDING[1] + BASELINE;
  return [
    { type: 'path', lines: [rectCorners(rect)], closed: true, fill: '#ffffff', stroke: colour },
    ...lines.map((text, row): Figure => {
      return { type: 'text', text, at: [middle, baseline + row * LINE_HEIGHT], fill: colour };
    }),
  ];
}
