// Imports the entry points named on the command line, and prints what work that took and what work
// using two of them takes.

const work = { kernels: 0, workers: 0 };
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct: (Module, args) => (work.kernels++, new Module(...args)),
});
globalThis.Worker = function () {
  work.workers++;
};
process.on('worker', () => work.workers++);

const globalsBefore = new Set(Object.keys(globalThis));
for (const entry of process.argv.slice(2)) await import(entry);
const atImport = {
  ...work,
  globals: Object.keys(globalThis).filter((name) => !globalsBefore.has(name)),
};

const { AabbTree, triangles } = await import('boxwood-bvh');
const { accelerateRaycasts } = await import('boxwood-bvh/three');
const { BoxGeometry, Mesh } = await import('three');
AabbTree.build(triangles({ positions: new Float32Array(9) }));
accelerateRaycasts(new Mesh(new BoxGeometry()));
console.log(JSON.stringify({ atImport, kernels: work.kernels }));
