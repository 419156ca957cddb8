import type { PathTracer } from 'boxwood-bvh/webgl';

const METERING = { width: 32, height: 24, samples: 2 };
/**
 * The exposure is set for this quantile of brightness, so that small lamps and highlights may clip.
 */
const METERED_SHARE = 0.9;
/** Up to this radiance, tone mapping copes by itself. */
const TOLERATED = 3;

/**
 * The exposure, in stops, for the current view. It is 0 unless the view would be overexposed, as it
 * does under lights that were saved in real candelas.
 */
export async function meterExposure(tracer: PathTracer, signal?: AbortSignal): Promise<number> {
  const pixels = await tracer.renderPixels({ ...METERING, signal });
  const levels = Float32Array.from({ length: pixels.length / 4 }, (_, pixel) =>
    Math.max(...pixels.subarray(pixel * 4, pixel * 4 + 3)),
  ).sort();
  const level = levels[Math.floor(levels.length * METERED_SHARE)];
  return level > TOLERATED ? -Math.round(10 * Math.log2(level)) / 10 : 0;
}
