// An instance cannot be checked alone if it is welded to another, or if a shell of one may lie in a
// shell of the other. Both tests may name too many instances, which costs only time.

import { Overlap } from '../../../geometry/box.js';
import { addTo } from '../../../geometry/multimap.js';
import { vectorAt } from '../../../geometry/position-table.js';
import { distanceBetween } from '../../../geometry/vector.js';
import type { AabbTree } from '../../../tree/aabb-tree.js';
import { buildTreeData } from '../../../tree/build/build-tree-data.js';
import { custom } from '../../../tree/primitives/custom-primitives.js';
import type { MeshPrimitives } from '../../../tree/primitives/mesh-primitives.js';
import { walkOverlaps } from '../../../tree/search/walks.js';
import { seamVerticesOf } from '../../../tree/surface/close-seams.js';
import { forEachNearPair } from '../../../tree/surface/near-vertices.js';
import { holdsBoxOf, marginOf } from '../../../tree/surface/nesting.js';
import type { Surface } from '../../../tree/surface/surface.js';
import { weld } from '../../../tree/surface/welded-mesh.js';
import { placeVertices } from '../../../tree/surface/world-mesh.js';
import type { JudgedPart } from './find-copies.js';

/** The instances that have an open edge's corner near one of another instance of their model. */
export function weldedParts(parts: JudgedPart[]): Set<JudgedPart> {
  const trees = new Set(parts.map(({ part }) => part.tree));
  const seams = new Map([...trees].map((tree) => [tree, seamPositionsOf(tree)]));
  const positions = new Float64Array(
    parts.reduce((sum, { part }) => sum + seams.get(part.tree)!.length, 0),
  );
  const owners: JudgedPart[] = [];
  for (const judged of parts) {
    const own = seams.get(judged.part.tree)!;
    placeVertices(own, judged.part.matrix, positions, owners.length);
    for (let at = 0; at < own.length; at += 3) owners.push(judged);
  }

  const welded = new Set<JudgedPart>();
  const largest = parts.reduce((distance, judged) => Math.max(distance, judged.weld), 0);
  const models = new Map<number, number[]>();
  owners.forEach(({ part }, vertex) => addTo(models, part.model, vertex));
  for (const vertices of models.values()) {
    forEachNearPair(positions, vertices, largest, (first, second) => {
      const [one, other] = [owners[first], owners[second]];
      const gap = distanceBetween(vectorAt(positions, first), vectorAt(positions, second));
      if (one !== other && gap <= Math.max(one.weld, other.weld)) welded.add(one).add(other);
    });
  }
  return welded;
}

function seamPositionsOf(tree: AabbTree): Float64Array {
  const mesh = weld(tree.primitives as MeshPrimitives);
  return Float64Array.from(
    seamVerticesOf(mesh).flatMap((vertex) => vectorAt(mesh.positions, vertex)),
  );
}

/** The surfaces with a shell that may lie in, or around, a shell of another surface. */
export function nestedSurfaces(surfaces: Surface[]): Set<Surface> {
  const all = surfaces.flatMap((surface) =>
    surface.shells.map((shell, index) => ({ surface, shell, index })),
  );
  const boxes = buildTreeData(custom({ ids: [...all.keys()], box: (at) => all[at].shell.bounds }));
  const nested = new Set<Surface>();
  for (const { surface, shell, index } of all) {
    if (shell.isSheet) continue;
    const margin = marginOf(surface, index);
    // An open shell counts only around a shell that may be its cavity.
    const mayBeCavity = shell.volume < 0 || shell.isInsideOut;
    walkOverlaps(boxes, {
      locate: (box) => (holdsBoxOf(box, shell, margin) ? Overlap.Crossing : Overlap.Outside),
      visit(at) {
        const outer = all[at];
        const mayHold = outer.surface !== surface && (outer.shell.isClosed || mayBeCavity);
        if (mayHold && holdsBoxOf(outer.shell.bounds, shell, margin))
          nested.add(surface).add(outer.surface);
        return false;
      },
    });
  }
  return nested;
}
