import { figure, times } from '../table.js';
import { drawFrames, inViewer, memoryGauge, openTerrain } from './in-viewer.js';
import type { Opening } from './terrain-page.js';
import { megabytes, type Finding } from './trial.js';

const MOST_GROWTH = 13;

/** `bytes` is the peak above the idle viewer, up to the first drawn frame. */
const measure = (triangles: number): Promise<Opening & { bytes: number }> =>
  inViewer({}, async (page) => {
    const residentBytes = await memoryGauge(page);
    await drawFrames(page);
    const idle = residentBytes();
    let peak = idle;
    const sampler = setInterval(() => (peak = Math.max(peak, residentBytes())), 100);
    try {
      const opening = await openTerrain(page, triangles);
      await drawFrames(page);
      return { ...opening, bytes: Math.max(peak, residentBytes()) - idle };
    } finally {
      clearInterval(sampler);
    }
  });

export async function tenMillion(): Promise<Finding[]> {
  const [small, large] = [await measure(1e6), await measure(1e7)];
  const time = large.milliseconds / small.milliseconds;
  const memory = large.bytes / small.bytes;
  return [
    ...[small, large].map(({ triangles, milliseconds, bytes, isPicked }) => ({
      text: `${figure(triangles)} triangles picked after ${figure(milliseconds)} ms, in ${megabytes(bytes)}`,
      holds: isPicked,
    })),
    {
      text: `ten times the triangles take ${times(time)} the time and ${times(memory)} the memory`,
      holds: time <= MOST_GROWTH && memory <= MOST_GROWTH,
    },
  ];
}
