// An option that belongs to another kind of query would be ignored, and the answer would be wrong
// without any sign of it. These checks run before every query, so each reads a few properties by
// name and does not loop over the keys. Keys that no query knows, such as `signal`, are allowed.

/** An id to leave out, or a function that returns true for the ids to leave out. */
export type Skip = number | ((id: number) => boolean);

/** The options that change an answer, of all kinds of query together. */
interface AnyOptions {
  near?: unknown;
  far?: unknown;
  side?: unknown;
  skip?: unknown;
  maxDistance?: unknown;
}

/** For a query along a ray or a segment. */
export function checkRayOptions(options: object | undefined): void {
  if (!isGiven(options)) return;
  if (options.maxDistance !== undefined) {
    throw new TypeError('maxDistance does not apply to a ray or a segment: use far');
  }
}

/** For a query that measures from a point. */
export function checkDistanceOptions(options: object | undefined): void {
  if (!isGiven(options)) return;
  if (options.far !== undefined) {
    throw new TypeError('far applies only to a ray or a segment: use maxDistance');
  }
  if (options.near !== undefined || options.side !== undefined) {
    throw new TypeError('near and side apply only to a ray or a segment: use skip');
  }
}

/** For `sweep`, which always starts where its shape is. */
export function checkSweepOptions(options: object | undefined): void {
  if (!isGiven(options)) return;
  if (options.near !== undefined)
    throw new TypeError('near does not apply to a sweep: move the shape instead');
  if (options.maxDistance !== undefined)
    throw new TypeError('maxDistance does not apply to a sweep: use far');
}

export function checkContactOptions(options: object | undefined): void {
  if (!isGiven(options)) return;
  if ((options.near ?? options.far ?? options.side ?? options.maxDistance) !== undefined) {
    throw new TypeError('near, far, side and maxDistance do not apply to contacts');
  }
}

/** For `closestPair`, which takes `maxDistance` but has no single id to skip. */
export function checkPairOptions(options: object | undefined): void {
  if (!isGiven(options)) return;
  if ((options.near ?? options.side ?? options.skip) !== undefined) {
    throw new TypeError('near, side and skip do not apply to two trees');
  }
  checkDistanceOptions(options);
}

/** For a query that only asks what overlaps, and so takes nothing but `counts`. */
export function checkOverlapOptions(options: object | undefined): void {
  if (!isGiven(options)) return;
  if ((options.near ?? options.far ?? options.side ?? options.skip) !== undefined) {
    throw new TypeError(
      'In a query for overlaps, near, far, side and skip apply only to a ray or a segment',
    );
  }
  if (options.maxDistance !== undefined) {
    throw new TypeError('maxDistance applies only to closest points and to closestPair');
  }
}

function isGiven(options: unknown): options is AnyOptions {
  if (typeof options === 'object') return options !== null;
  if (options === undefined) return false;
  throw new TypeError(
    `The options are a ${typeof options}: give an object, such as { far } or { maxDistance }`,
  );
}

export function readSkip(skip: Skip | null | undefined): Skip | undefined {
  if (skip === undefined || skip === null) return undefined;
  if (typeof skip === 'number' || typeof skip === 'function') return skip;
  throw new TypeError('skip must be one id, or a function of an id');
}
