import { boxHolds } from '../../geometry/box.js';
import { vectorAt } from '../../geometry/position-table.js';
import { AabbTree } from '../../tree/aabb-tree.js';
import { triangles } from '../../tree/mesh-primitives.js';
import type { Shell, Shells } from './shells.js';
import type { WeldedMesh } from './welded-mesh.js';

/** How many corners of a shell are tried, to say whether it lies in another that it may touch. */
const PROBES = 5;

/** A shell that faces inward is a cavity if another lies around it. If not, all in it is turned. */
export function markInsideOut(mesh: WeldedMesh, found: Shells): void {
  const { shells } = found;
  const solids = shells.filter((shell) => !shell.isSheet);
  if (solids.every((shell) => shell.volume >= 0)) return;
  const nesting = new Nesting(mesh, found);
  const largestFirst = shells.toSorted((a, b) => Math.abs(b.volume) - Math.abs(a.volume));
  for (const shell of solids) {
    const outermost = largestFirst.find((outer) => nesting.surrounds(outer, shell))!;
    shell.isInsideOut = outermost.volume < 0 && !outermost.isSheet;
  }
  nesting.dispose();
}

class Nesting {
  /** Three vertices for each face of a shell, all wound alike. */
  private readonly cornersOf: Map<Shell, number[]>;
  private readonly trees = new Map<Shell, AabbTree>();

  constructor(
    private readonly mesh: WeldedMesh,
    { shells, shellOf, facing }: Shells,
  ) {
    const corners = shells.map((): number[] => []);
    shellOf.forEach((shell, face) => {
      const [a, b, c] = mesh.faces.subarray(3 * face, 3 * face + 3);
      corners[shell]?.push(...(facing[face] > 0 ? [a, b, c] : [a, c, b]));
    });
    this.cornersOf = new Map(shells.map((shell, at) => [shell, corners[at]]));
  }

  /** An open shell may be a piece of a cracked solid, and is judged by its box alone. */
  surrounds(outer: Shell, inner: Shell): boolean {
    if (!boxHolds(outer.bounds, inner.bounds.min, inner.bounds.max)) return false;
    if (outer === inner || outer.openEdges > 0) return true;
    const corners = this.cornersOf.get(inner)!;
    let inside = 0;
    for (let probe = 0; probe < PROBES; probe++) {
      const vertex = corners[Math.floor((probe * corners.length) / PROBES)];
      const point = vectorAt(this.mesh.positions, vertex);
      if (this.treeOf(outer).contains(point)) inside++;
    }
    return inside > PROBES / 2;
  }

  dispose(): void {
    for (const tree of this.trees.values()) tree.dispose();
  }

  private treeOf(shell: Shell): AabbTree {
    if (!this.trees.has(shell)) {
      const corners = this.cornersOf.get(shell)!;
      const positions = new Float64Array(3 * corners.length);
      corners.forEach((vertex, at) => positions.set(vectorAt(this.mesh.positions, vertex), 3 * at));
      this.trees.set(shell, AabbTree.build(triangles({ positions })));
    }
    return this.trees.get(shell)!;
  }
}
