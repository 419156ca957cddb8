import type { Vec2 } from '../rect.js';
import { placeOfSample, FIELD_SIZE, type HeightField } from './height-field.js';

/** In pixels: a step that is lower gets no line, and one that is higher gets a full one. */
const MIN_STEP = 0.75;
const FULL_STEP = 5;
/** Rays cast between two samples, to place a step within the pixel. */
const PROBES = 3;

interface Step {
  from: number;
  /** 1 for a step to the sample on the right, and a row's length for the one below. */
  stride: number;
  strength: number;
}

/**
 * Finds the edges where the height is discontinuous. Returns each sample's line coverage, from 0 to
 * 1.
 */
export function findEdges(field: HeightField): Float32Array {
  const { heights } = field;
  const steps = findSteps(field);
  const probed = field.cast(PROBES * steps.length, (at): Vec2 => {
    const { from, stride } = steps[Math.floor(at / PROBES)];
    const share = ((at % PROBES) + 1) / (PROBES + 1);
    const [column, row] = placeOfSample(from);
    return stride === 1 ? [column + share, row] : [column, row + share];
  }).heights;

  const coverage = new Float32Array(FIELD_SIZE ** 2);
  steps.forEach(({ from, stride, strength }, step) => {
    const to = from + stride;
    const middle = (heights[from] + heights[to]) / 2;
    let alike = 0;
    for (let probe = 0; probe < PROBES; probe++) {
      if (probed[PROBES * step + probe] > middle === heights[from] > middle) alike++;
    }
    // The line is shared between the two samples by how near it passes, which smooths it.
    const share = (alike + 0.5) / (PROBES + 1);
    coverage[from] = Math.max(coverage[from], strength * (1 - share));
    coverage[to] = Math.max(coverage[to], strength * share);
  });
  return coverage;
}

function findSteps({ heights, slopesX, slopesY, pixel }: HeightField): Step[] {
  const steps: Step[] = [];
  const compare = (from: number, stride: number, slopes: Float32Array): void => {
    const to = from + stride;
    const rise = (heights[to] - heights[from]) / pixel;
    // An unbroken surface rises by something between its two slopes. Two misses give NaN.
    const least = Math.min(slopes[from], slopes[to]);
    const most = Math.max(slopes[from], slopes[to]);
    const step = Math.max(rise - most, least - rise);
    if (step > MIN_STEP) steps.push({ from, stride, strength: Math.min(step / FULL_STEP, 1) });
  };
  for (let at = 0; at < FIELD_SIZE ** 2; at++) {
    if (at % FIELD_SIZE < FIELD_SIZE - 1) compare(at, 1, slopesX);
    if (at + FIELD_SIZE < FIELD_SIZE ** 2) compare(at, FIELD_SIZE, slopesY);
  }
  return steps;
}
