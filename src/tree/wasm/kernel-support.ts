// The one place that decides whether the kernel can run at all. Without it, trees are built, refitted
// and walked in TypeScript.

import { BuildInstance } from '../../kernel/build-instance.js';
import { isKernelValid } from '../../kernel/instance.js';

let reason: string | null | undefined;

/**
 * Returns why the kernel cannot run in this thread, or null if it can. Only starting it can tell, and
 * that is tried once, because a browser reports each refusal as a violation of the page's policy.
 */
export function kernelFailure(): string | null {
  if (reason === undefined) reason = tryKernel();
  return reason;
}

function tryKernel(): string | null {
  if (typeof WebAssembly === 'undefined') return 'WebAssembly is not available';
  try {
    BuildInstance.get();
    return null;
  } catch (error) {
    // A content security policy forbids compiling a module, but not validating it.
    if (!isKernelValid()) return 'WebAssembly SIMD is not available';
    return `WebAssembly was refused: ${(error as Error).message}`;
  }
}
