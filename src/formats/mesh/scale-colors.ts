import type { Attribute } from './attribute.js';

/** Scales colours to the range 0 to 1, if the file gave them from 0 to 255 without declaring it. */
export function scaleColors({ values }: Attribute): void {
  // Well above 1, since colours from 0 to 1 are sometimes written with a little overshoot.
  if (!values.items.some((value) => value > 2)) return;
  for (let at = 0; at < values.length; at++) values.items[at] /= 255;
}
