// The WebAssembly SIMD kernel, in AssemblyScript. It builds trees, and walks them in float32.
// A walk hands every primitive that float32 cannot rule out to TypeScript, which decides it.
// A run of plain queries is settled here in float64, but for those that need exact arithmetic.

export { stageMesh } from './build/staged-mesh';
export { packLeaves } from './build/pack-leaves';
export { buildNodes } from './build/sah-build';
export { mailboxAddress } from './host';
export { walkOverlaps } from './overlap/overlap-walk';
export { approachRun } from './point/point-run';
export { walkPoint } from './point/point-walk';
export { castRun } from './ray/ray-stream';
export { castOne, walkRay } from './ray/ray-walk';

/** The first byte that the kernel does not use itself. */
export function heapStart(): usize {
  return __heap_base;
}
