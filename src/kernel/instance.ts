import { KERNEL_BASE64 } from './compiled.js';

export type Walk = (nodes: number, leaves: number, cornerCount: number) => void;

/** The exports of `assembly/index.ts`, where they are documented. */
export interface Kernel {
  memory: WebAssembly.Memory;
  heapStart(): number;
  stageMesh(...numbers: number[]): boolean;
  packLeaves(nodes: number, order: number, leaves: number): void;
  buildNodes(records: number, count: number, nodes: number): number;
  mailboxAddress(): number;
  castRay(nodes: number, leaves: number): void;
  castRayBatch(nodes: number, leaves: number, count: number): void;
  closestPointBatch(nodes: number, leaves: number, cornerCount: number, count: number): void;
  walkRay: Walk;
  walkPoint: Walk;
  walkSweep: Walk;
  walkOverlaps: Walk;
}

/** The imports of `assembly/host.ts`. An instance needs only those of the exports that it runs. */
export interface Host {
  visitPrimitive?: (address: number, rowBytes: number) => void;
  visitLanes?: (column: number, rowBytes: number, sure: number, doubtful: number) => boolean;
  reportProgress?: (count: number) => void;
}

const PAGE_BYTES = 1 << 16;

let compiled: WebAssembly.Module | undefined;

const kernelBytes = (): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(KERNEL_BASE64), (character) => character.charCodeAt(0));

/** Whether the engine knows all the kernel's instructions, of which the SIMD ones are the newest. */
export const isKernelValid = (): boolean => WebAssembly.validate(kernelBytes());

/** Creates an instance with its own memory. The module is compiled once, on first use. */
export function instantiateKernel(host: Host): Kernel {
  compiled ??= new WebAssembly.Module(kernelBytes());
  const imports = { host: { visitPrimitive() {}, visitLanes() {}, reportProgress() {}, ...host } };
  return new WebAssembly.Instance(compiled, imports).exports as unknown as Kernel;
}

/** Makes the memory at least `bytes` long, which detaches its views. Returns false if it cannot grow. */
export function reserve({ memory }: Kernel, bytes: number): boolean {
  const missing = bytes - memory.buffer.byteLength;
  try {
    if (missing > 0) memory.grow(Math.ceil(missing / PAGE_BYTES));
    return true;
  } catch {
    return false;
  }
}

/** Rounds up to a cache line. */
export const align = (bytes: number): number => Math.ceil(bytes / 64) * 64;
