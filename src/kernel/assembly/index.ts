// The WebAssembly SIMD kernel, in AssemblyScript. It builds trees, and walks them in float32.
// A walk hands every primitive that float32 cannot settle to TypeScript, which decides it.

export { stageMesh } from './staged-mesh';
export { packLeaves } from './pack-leaves';
export { buildNodes } from './sah-build';
export { mailboxAddress } from './host';
export { walkPlane, walkSphere } from './overlap-walk';
export { walkPoint } from './point-walk';
export { castRun, walkRay } from './ray-walk';

/** The first byte that the kernel does not use itself. */
export function heapStart(): usize {
  return __heap_base;
}
