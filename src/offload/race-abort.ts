/** A signal gets one listener for all its calls, because Node warns of a leak above ten. */
const waiting = new WeakMap<AbortSignal, Set<() => void>>();

function callbacksOf(signal: AbortSignal): Set<() => void> {
  const known = waiting.get(signal);
  if (known) return known;
  const callbacks = new Set<() => void>();
  waiting.set(signal, callbacks);
  signal.addEventListener('abort', runCallbacks);
  return callbacks;
}

function runCallbacks(this: AbortSignal): void {
  for (const callback of waiting.get(this) ?? []) callback();
}

/**
 * Settles as `work` does, unless the signal aborts first. In that case it calls `onAbort` and
 * rejects at once with `signal.reason`.
 */
export function raceAbort<Result>(
  work: Promise<Result>,
  signal: AbortSignal | undefined,
  onAbort?: () => void,
): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      onAbort?.();
      reject(signal.reason as Error);
    };
    if (signal.aborted) abort();
    const callbacks = callbacksOf(signal).add(abort);
    void work.then(resolve, reject).then(() => {
      callbacks.delete(abort);
      if (callbacks.size > 0) return;
      waiting.delete(signal);
      signal.removeEventListener('abort', runCallbacks);
    });
  });
}
