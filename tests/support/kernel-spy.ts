// Counts the calls to the kernel. Import this before the first tree is built.

const calls = { direct: 0, walks: 0 };

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const exports = { ...new Instance(...args).exports };
    for (const [name, call] of Object.entries(exports)) {
      const kind = /^walk/.test(name) ? 'walks' : /^castRay|Batch$/.test(name) ? 'direct' : null;
      if (!kind) continue;
      exports[name] = (...numbers) => {
        calls[kind]++;
        return call(...numbers);
      };
    }
    return { exports };
  },
});

/**
 * How many direct queries and walks the kernel ran for a piece of work. A direct query that the
 * kernel cannot decide is followed by a walk, so it answered alone if there are no walks.
 */
export function kernelCallsOf(work) {
  calls.direct = calls.walks = 0;
  work();
  return { ...calls };
}
