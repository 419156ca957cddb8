import { AabbTree, SceneTree, triangles } from 'boxwood-bvh';
import { clashes } from 'boxwood-bvh/analysis';
import { BoxGeometry, Euler, Matrix4 } from 'three';
import { figure, printTable, times } from '../table.js';
import { leastTimes } from '../timing.js';

const ROUNDS = 2;
const STACKS_PER_ROW = 25;
/** Of the blocks that touch the one below, one in this many is sunk into it. */
const SUNK_EVERY = 10;
/** The assembly is turned, so that boxes alone cannot tell seated blocks from sunk ones. */
const TURN = new Matrix4().makeRotationFromEuler(new Euler(0.3, 0.5, 0.7));

/** Stacks of two blocks. In the first `touching` stacks, the upper block rests on the lower. */
function assembly(tree: AabbTree, parts: number, touching: number): SceneTree {
  const scene = new SceneTree();
  for (let stack = 0; 2 * stack < parts; stack++) {
    const [x, y] = [5 * (stack % STACKS_PER_ROW), 5 * Math.floor(stack / STACKS_PER_ROW)];
    const height = stack >= touching ? 4 : stack % SUNK_EVERY === 0 ? 0.9 : 1;
    for (const [shift, z] of [
      [0, 0],
      [0.3, height],
    ]) {
      const matrix = new Matrix4().makeTranslation(x + shift, y + shift, z).premultiply(TURN);
      scene.add({ tree, matrix: matrix.elements });
    }
  }
  return scene;
}

/** The time should follow the parts and the pairs that touch, and not all pairs. */
export default function clashSuite(): Promise<void> {
  const { attributes, index } = new BoxGeometry();
  const tree = AabbTree.build(
    triangles({ positions: attributes.position.array, indices: index!.array }),
  );
  const cases = [
    [1250, 625],
    [2500, 1250],
    [5000, 2500],
    [5000, 1250],
    [5000, 0],
  ];
  const jobs = cases.map(([parts, touching]) => () => {
    const found = clashes(assembly(tree, parts, touching)).length;
    const planted = Math.ceil(touching / SUNK_EVERY);
    if (found !== planted) throw new Error(`${found} clashes were found, and ${planted} planted`);
  });
  const least = leastTimes(jobs, ROUNDS);
  const pairsOf = (parts: number): number => (parts * (parts - 1)) / 2;
  printTable(
    'Clashes in an assembly, from a new scene',
    [
      'Parts',
      'Touching pairs',
      'ms',
      'Time against the first row',
      'All pairs against the first row',
    ],
    cases.map(([parts, touching], at) => [
      ...[parts, touching].map((count) => count.toLocaleString('en')),
      figure(least[at]),
      times(least[at] / least[0]),
      times(pairsOf(parts) / pairsOf(cases[0][0])),
    ]),
  );
  return Promise.resolve();
}
