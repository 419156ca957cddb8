import type * as Os from 'node:os';
import type * as WorkerThreads from 'node:worker_threads';

interface NodeModules {
  os: typeof Os;
  worker_threads: typeof WorkerThreads;
}

/**
 * Returns one of Node's own modules, or undefined in a browser. It is not imported, because a
 * browser's bundler would try to resolve the import. @internal
 */
export function nodeModule<Name extends keyof NodeModules>(
  name: Name,
): NodeModules[Name] | undefined {
  return globalThis.process?.getBuiltinModule?.(name);
}
