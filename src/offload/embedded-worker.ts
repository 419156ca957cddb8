import { nodeModule } from './node-modules.js';
import type { NodeWorker } from './worker-handle.js';

/** Each script gets one URL, which all its workers share. */
const urls = new Map<string, string>();

/** Starts a script that is embedded in the package, as a Web Worker or else as a thread of Node. */
export function startEmbeddedWorker(script: string, name: string): Worker | NodeWorker {
  if (typeof Worker === 'function') {
    if (!urls.has(script)) {
      urls.set(script, URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
    }
    return new Worker(urls.get(script)!, { name, type: 'module' });
  }
  const threads = nodeModule('worker_threads');
  if (!threads) throw new Error('Workers need a browser with Web Workers, or Node 20.19 or later');
  return new threads.Worker(script, { name, eval: true });
}
