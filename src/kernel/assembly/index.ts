// The WebAssembly SIMD kernel, in AssemblyScript. It builds trees, and walks them in float32.
// It decides nothing: a walk hands every primitive that it cannot rule out to TypeScript.

export { stageMesh } from './staged-mesh';
export { packLeaves } from './pack-leaves';
export { buildNodes } from './sah-build';
export { walkPoint } from './point-walk';
export { walkRay } from './ray-walk';

/** The first byte that the kernel does not use itself. */
export function heapStart(): usize {
  return __heap_base;
}
