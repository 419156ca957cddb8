// The WebAssembly SIMD kernel, in AssemblyScript. It builds trees and answers two kinds of call:
// - A walk (`walk…`) culls in float32, and passes each remaining primitive to a TypeScript visitor.
// - A direct query (`castRay`, `…Batch`) also finishes the test in float64. If that cannot prove the
//   answer, it reports `UNDECIDED`.

export { stageMesh } from './build/staged-mesh';
export { packLeaves } from './build/pack-leaves';
export { buildNodes } from './build/sah-build';
export { mailboxAddress } from './host';
export { walkOverlaps } from './overlap/overlap-walk';
export { closestPointBatch } from './point/point-batch';
export { walkPoint } from './point/point-walk';
export { castRayBatch } from './ray/ray-batch';
export { castRay, walkRay } from './ray/ray-walk';
export { walkSweep } from './sweep/sweep-walk';

/** The first byte that the kernel does not use itself. */
export function heapStart(): usize {
  return __heap_base;
}
