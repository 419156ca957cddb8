// The latest refits of all trees, so that a scene can find which of its own trees have changed without
// asking each. Trees are listed by number, and they know nothing of scenes, so neither keeps the other alive.

const KEPT_REFITS = 4096;

const serials = new Float64Array(KEPT_REFITS);
let count = 0;

/** How many refits there have been. */
export const refitCount = (): number => count;

export function logRefit(serial: number): void {
  serials[count++ % KEPT_REFITS] = serial;
}

/** The serial numbers of the trees refitted since `refitCount` was `seen`, or null if that is too long ago. */
export function refitsSince(seen: number): number[] | null {
  if (count - seen > KEPT_REFITS) return null;
  return Array.from({ length: count - seen }, (_, at) => serials[(seen + at) % KEPT_REFITS]);
}
