import { emptyBox, type Box } from '../../geometry/box.js';
import { blankCorners, type Corners } from '../../geometry/corners.js';
import { DisjointSets } from '../../geometry/disjoint-sets.js';
import { maxScaleOf, transformPoint } from '../../geometry/matrix.js';
import { addTo } from '../../geometry/multimap.js';
import { plane as planeQuery, sphere } from '../../geometry/queries.js';
import { regionOfQuery } from '../../geometry/region.js';
import { RegionTest } from '../../geometry/region-test.js';
import { maxNorm, subtract } from '../../geometry/vector.js';
import { rootBox } from '../../tree/data/tree-data.js';
import type { Instance } from '../../tree/scene-tree.js';
import { instanceOf, partAt, type AnyTree } from '../any-tree.js';
import { resolutionOf, resolutionOfPart } from '../resolution.js';
import { MAX_CRACK_FRACTION } from './close-cracks.js';
import type { CuttingPlane } from './cutting-plane.js';
import { linkTree, middleOf } from './near-links.js';
import type { NodeTable } from './node-table.js';
import { PartCut } from './part-cut.js';
import { snapNearZero } from './snap-near-zero.js';

/** What a plane cuts from one instance, or from several that are one surface. */
export interface Piece {
  cut: PartCut;
  /** The instance, or -1 for several. */
  part: number;
  /** The size of the largest mesh. */
  size: number;
  model: number;
}

const corners = blankCorners();

export function cutParts(tree: AnyTree, plane: CuttingPlane, table: NodeTable): Piece[] {
  const idsOfPart = trianglesNear(tree, plane);
  const resolutions = new Map(
    [...idsOfPart.keys()].map((part) => [part, resolutionOfPart(partAt(tree, part))]),
  );
  for (const own of resolutions.values()) table.resolution = Math.max(table.resolution, own);

  // A typed height rarely equals a stored face's height exactly. If a whole face lies in the plane
  // to within the resolution, nearby corners are snapped into the plane. Any other cut is exact.
  const isOnFace = [...idsOfPart].some(([part, ids]) =>
    ids.some((id) =>
      plane.containsFace(tree.source.readCorners(id, corners), resolutions.get(part)!),
    ),
  );
  const pieceOf = (parts: number[]): Piece => {
    const cut = new PartCut(plane, table);
    let size = 0;
    for (const part of parts) {
      const instance = partAt(tree, part);
      const slack = isOnFace ? resolutions.get(part)! : 0;
      for (const id of idsOfPart.get(part)!) cut.addFace(readTriangle(tree, instance, id), slack);
      size = Math.max(size, sizeOf(instance));
    }
    return {
      cut,
      part: parts.length > 1 ? -1 : parts[0],
      size,
      model: partAt(tree, parts[0]).model,
    };
  };
  const pieces = [...idsOfPart.keys()].map((part) => pieceOf([part]));
  return groupsOf(pieces, table).map((group) =>
    group.length > 1 ? pieceOf(group.map(({ part }) => part)) : group[0],
  );
}

/** The ids are sorted, so that the result does not depend on how the tree was built. */
function trianglesNear(tree: AnyTree, plane: CuttingPlane): Map<number, number[]> {
  const test = new RegionTest(regionOfQuery(planeQuery(plane.point, plane.normal), 3));
  const margin = resolutionOf(tree);
  const wider = emptyBox();
  const widen = ({ min, max }: Box): Box => {
    for (let axis = 0; axis < 3; axis++) {
      wider.min[axis] = min[axis] - margin;
      wider.max[axis] = max[axis] + margin;
    }
    return wider;
  };
  const ids: number[] = [];
  tree.source.walkOverlaps({
    locate: (box) => test.locate(widen(box)),
    visit: (id) => {
      ids.push(id);
      return false;
    },
  });

  const idsOfPart = new Map<number, number[]>();
  for (const id of Uint32Array.from(ids).sort()) {
    if (tree.source.cornerCount(id) < 3) continue;
    addTo(idsOfPart, instanceOf(tree, id), id);
  }
  return idsOfPart;
}

/**
 * Reads world corners that are bit-identical on both sides of a seam, so no plane can pass between
 * them.
 */
function readTriangle(tree: AnyTree, instance: Instance, id: number): Corners {
  instance.tree.source.readCorners(id - instance.firstId, corners);
  for (const corner of corners) transformPoint(instance.matrix, snapNearZero(corner), corner);
  if (tree.source.isMirrored(id)) corners.reverse();
  return corners;
}

function sizeOf({ tree, matrix }: Instance): number {
  const { min, max } = rootBox(tree.data);
  return maxNorm(subtract(max, min)) * maxScaleOf(matrix);
}

/** Parts that end along each other in the plane, as a lid and its walls do, share one outline. */
function groupsOf(pieces: Piece[], table: NodeTable): Piece[][] {
  if (pieces.length === 1) return [pieces];
  const ends = pieces.flatMap(({ cut, size }, piece) =>
    cut.openEdges().map(({ from, to }) => ({ from, to, piece, gap: MAX_CRACK_FRACTION * size })),
  );
  const sets = new DisjointSets(pieces.length);
  const tree = linkTree(table, ends);
  for (const end of ends) {
    for (const id of tree.intersectedIds(sphere(middleOf(table, end), end.gap))) {
      if (pieces[end.piece].model !== pieces[ends[id].piece].model) continue;
      // The smaller part says how wide a crack may be.
      if (end.gap <= ends[id].gap) sets.join(end.piece, ends[id].piece);
    }
  }
  tree.dispose();
  return sets.groups().map((group) => group.map((piece) => pieces[piece]));
}
