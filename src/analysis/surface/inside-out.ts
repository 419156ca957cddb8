import { boxHolds } from '../../geometry/box.js';
import { vectorAt } from '../../geometry/position-table.js';
import type { AabbTree } from '../../tree/aabb-tree.js';
import { facesOfShells, shellTree } from './shell-tree.js';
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
  private readonly facesOf: Map<Shell, number[]>;
  private readonly trees = new Map<Shell, AabbTree>();

  constructor(
    private readonly mesh: WeldedMesh,
    private readonly found: Shells,
  ) {
    this.facesOf = new Map(facesOfShells(found).map((faces, at) => [found.shells[at], faces]));
  }

  /** An open shell may be a piece of a cracked solid, and is judged by its box alone. */
  surrounds(outer: Shell, inner: Shell): boolean {
    if (!boxHolds(outer.bounds, inner.bounds.min, inner.bounds.max)) return false;
    if (outer === inner || outer.openEdges > 0) return true;
    const faces = this.facesOf.get(inner)!;
    let inside = 0;
    for (let probe = 0; probe < PROBES; probe++) {
      const face = faces[Math.floor((probe * faces.length) / PROBES)];
      const point = vectorAt(this.mesh.positions, this.mesh.faces[3 * face + (probe % 3)]);
      if (this.treeOf(outer).contains(point)) inside++;
    }
    return inside > PROBES / 2;
  }

  dispose(): void {
    for (const tree of this.trees.values()) tree.dispose();
  }

  private treeOf(shell: Shell): AabbTree {
    if (!this.trees.has(shell)) {
      this.trees.set(shell, shellTree(this.mesh, this.found, this.facesOf.get(shell)!));
    }
    return this.trees.get(shell)!;
  }
}
