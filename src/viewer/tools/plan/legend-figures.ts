import { PLAN_COLOURS, rectCorners, type Figure, type Rect, type Vec2 } from 'boxwood-bvh/plan';
import { Color, LinearSRGBColorSpace } from 'three';
import type { LegendScale } from '../../widgets/legend.js';

/** In pixels. */
const RAMP_WIDTH = 192;
const RAMP_HEIGHT = 9;
const STRIP_WIDTH = 2;
const MARGIN = 12;
const LINE_HEIGHT = 17;
/** The space at each end of the ramp, for the half of a label that extends beyond it. */
const END_ROOM = 30;

/** The key to a colour map, in the top left corner of an exported picture. */
export function legendFigures({
  title,
  colours,
  min,
  max,
  format = String,
}: LegendScale): Figure[] {
  const [left, top] = [MARGIN + END_ROOM, MARGIN + LINE_HEIGHT + 4];
  const bottom = top + RAMP_HEIGHT;
  const filled = (rect: Rect, fill: string): Figure => {
    return { type: 'path', lines: [rectCorners(rect)], closed: true, fill };
  };
  const textAt = (share: number, y: number, text: string): Figure => {
    const at: Vec2 = [left + share * RAMP_WIDTH, y];
    return { type: 'text', text, at, fill: PLAN_COLOURS.foreground };
  };

  const right = left + RAMP_WIDTH;
  const backing = {
    minX: MARGIN,
    minY: MARGIN,
    maxX: right + END_ROOM,
    maxY: bottom + LINE_HEIGHT + 4,
  };
  // Each strip runs on under the next ones, so that no seam shows between them.
  const strips = Array.from({ length: RAMP_WIDTH / STRIP_WIDTH }, (_, at) => {
    const strip = { minX: left + at * STRIP_WIDTH, minY: top, maxX: right, maxY: bottom };
    return filled(strip, colourAt(colours, ((at + 0.5) * STRIP_WIDTH) / RAMP_WIDTH));
  });
  const ticks = [0, 0.5, 1].map((share) =>
    textAt(share, bottom + LINE_HEIGHT - 2, format(min + share * (max - min))),
  );
  return [filled(backing, '#ffffff'), textAt(0.5, top - 6, title), ...strips, ...ticks];
}

/** Tiles mix the channels as they are written, so no colour space is converted here either. */
function colourAt(colours: string[], share: number): string {
  const place = share * (colours.length - 1);
  const [low, high] = [Math.floor(place), Math.ceil(place)].map((stop) =>
    new Color().setStyle(colours[stop], LinearSRGBColorSpace),
  );
  return `#${low.lerp(high, place % 1).getHexString(LinearSRGBColorSpace)}`;
}
