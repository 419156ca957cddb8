import { AabbTree, ray, triangles, type MeshPrimitives } from 'boxwood-bvh';
import { BoxGeometry, TorusKnotGeometry, type BufferGeometry } from 'three';
import { megabytes, type Finding } from './trial.js';

export const primitivesOf = ({ attributes, index }: BufferGeometry): MeshPrimitives<3> =>
  triangles({ positions: attributes.position.array, indices: index?.array });

/** It counts WebAssembly memory, which the heap's own figures leave out. */
export function residentBytes(): number {
  gc!();
  return process.memoryUsage.rss();
}

export function manyTrees(): Finding[] {
  const before = residentBytes();
  const trees = Array.from({ length: 20_000 }, (_, x) =>
    AabbTree.build(primitivesOf(new BoxGeometry(2, 2, 2, 3, 3, 3).translate(x, 0, 0))),
  );
  const right = trees.filter(
    (tree, x) =>
      tree.firstIntersection(ray([x + 0.1, 0.2, 5], [0, 0, -1]))?.distance === 4 &&
      tree.stats().kernelBytes > 0,
  );
  const used = megabytes(residentBytes() - before);
  for (const tree of trees) tree.dispose();
  return [
    {
      text: `${right.length} of 20000 live trees answer rightly from the kernel, in ${used}`,
      holds: right.length === trees.length,
    },
  ];
}

/** In one task, so that no finalizer can run. Kept, the last 750 trees would take 2 GB. */
export function droppedTrees(): Finding[] {
  const mesh = primitivesOf(new TorusKnotGeometry(1, 0.3, 500, 50));
  return [true, false].map((disposes) => {
    const churn = (count: number): number => {
      for (let built = 0; built < count; built++) {
        const tree = AabbTree.build(mesh);
        tree.closestPoint([0, 0, 0]);
        if (disposes) tree.dispose();
      }
      return residentBytes();
    };
    const [early, late] = [churn(250), churn(750)];
    return {
      text:
        `${disposes ? 'with' : 'without'} dispose, ${megabytes(early)} after 250 trees of 50,000 ` +
        `triangles and ${megabytes(late)} after 1,000`,
      holds: late < 1.25 * early,
    };
  });
}
