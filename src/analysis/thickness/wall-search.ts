import { centreOf } from '../../geometry/polygon.js';
import { vectorAt } from '../../geometry/position-table.js';
import { ray } from '../../geometry/queries.js';
import { advance, distanceBetween, subtract } from '../../geometry/vector.js';
import { AabbTree } from '../../tree/aabb-tree.js';
import { segments, type MeshPrimitives } from '../../tree/primitives/mesh-primitives.js';
import { windingsAt } from '../../tree/surface/windings.js';
import { fastestQueriesOf } from '../fastest-queries.js';
import { pinchedVertices } from '../health/pinches.js';
import { DIRECTION_ERROR, EDGE_SLOPE, SHARP_TURN, WALL_ANGLE } from './angles.js';
import { layersAt } from './bodies.js';
import type { Boundary } from './boundary.js';
import { ConeTree, type ConeVisitor } from './cone-tree.js';
import { findConcaveCorners, findTips } from './corners.js';
import { findEdges, isSharp, type Crease } from './creases.js';
import {
  TOUCHING,
  lengthOf,
  wallsBetweenCreases,
  wallsBetweenFaces,
  wallsToCrease,
  type Wall,
  type WallFamily,
} from './wall-shapes.js';

/**
 * A wall is tested this many tolerances inside the border of its family, where it cannot graze a
 * face.
 */
const INSET = 16;

/**
 * A rough scan has more sharp creases than this, and countless similar walls between them. The more
 * creases there are, the thinner a wall must be to be listed. The search for the thinnest wall is
 * not affected.
 */
const FEW_CREASES = 3000;

/** Finds the thinnest wall by branch and bound over pairs of faces, edges and corners. */
export class WallSearch {
  thinnest: Wall | null = null;
  length = Infinity;
  /** A new wall must be thinner by more than rounding, or every face of an even wall would tie. */
  private limit = Infinity;
  /** Walls that end on a sharp crease. Rays cast from faces may miss these. */
  readonly necks: WallFamily[] = [];

  constructor(private readonly boundary: Boundary) {}

  /** Takes a wall that starts on a face, if it is one and is the thinnest yet. */
  consider(face: number, [start, end]: Wall): void {
    this.accept(face, { ends: [end], nearest: end, startOf: () => start });
  }

  /** @param median Only walls that are thinner than this are listed in `necks`. */
  search(median: number, onProgress?: (fraction: number) => void): void {
    const { boundary } = this;
    const faces = new ConeTree(boundary.tree, (face, cone) => {
      for (let axis = 0; axis < 3; axis++) cone[axis] = -boundary.normals[3 * face + axis];
      cone[3] = boundary.isSliver(face) ? -1 : 0;
    });
    const allFaces = { tree: faces, at: (face: number) => face, faceOf: (face: number) => face };
    this.walk(allFaces, allFaces, [0, WALL_ANGLE], wallsBetweenFaces);
    onProgress?.(1 / 3);

    const sharpEdges = findEdges(boundary, SHARP_TURN);
    const sharpCreases = [...sharpEdges, ...findConcaveCorners(boundary, sharpEdges)];
    const sharp = this.featuresOf(sharpCreases);
    const neckLimit = median * Math.min(1, FEW_CREASES / sharpCreases.length) ** 2;
    this.walk(allFaces, sharp, [0, EDGE_SLOPE], wallsToCrease, neckLimit);
    if (neckLimit > 0) {
      this.walk(sharp, sharp, [DIRECTION_ERROR, EDGE_SLOPE], wallsBetweenCreases, neckLimit);
    }
    onProgress?.(2 / 3);

    if (this.limit <= 0) return;
    const { positions } = boundary.surface;
    const [pinch] = pinchedVertices(boundary.surface, []);
    if (pinch >= 0) return this.record([vectorAt(positions, pinch), vectorAt(positions, pinch)], 0);
    // Edges that are slight by themselves may still meet in a sharp point, as a drill's do.
    const edges = findEdges(boundary, 0);
    const corners = findConcaveCorners(boundary, edges);
    const pointed = this.featuresOf([...corners.filter(isSharp), ...findTips(boundary, edges)]);
    this.walk(allFaces, pointed, [0, EDGE_SLOPE], wallsToCrease);
    const concave = this.featuresOf([...edges.filter(({ isConcave }) => isConcave), ...corners]);
    this.walk(concave, concave, [DIRECTION_ERROR, EDGE_SLOPE], wallsBetweenCreases);
  }

  private walk<First, Second>(
    firsts: Features<First>,
    seconds: Features<Second>,
    slacks: ConeVisitor['slacks'],
    wallsBetween: (boundary: Boundary, a: First, b: Second, limit: number) => WallFamily | null,
    neckLimit = 0,
  ): void {
    const { boundary } = this;
    const visitor = {
      limit: Math.max(this.limit, neckLimit),
      slacks,
      visit: (first: number, second: number): void => {
        const face = firsts.faceOf(first);
        if (boundary.bodyAt(face) !== boundary.bodyAt(seconds.faceOf(second))) return;
        const walls = wallsBetween(boundary, firsts.at(first), seconds.at(second), visitor.limit);
        if (walls && this.accept(face, walls) && neckLimit > 0) this.necks.push(walls);
        visitor.limit = Math.max(this.limit, neckLimit);
      },
    };
    firsts.tree.walkPairs(seconds.tree, visitor);
  }

  private featuresOf(creases: Crease[]): Features<Crease> {
    const indices = new Uint32Array(2 * creases.length);
    creases.forEach(({ from, to }, at) => {
      indices[2 * at] = from;
      indices[2 * at + 1] = to;
    });
    const { positions } = this.boundary.tree.primitives as MeshPrimitives;
    const plain = AabbTree.build(segments({ positions, indices }));
    const tree = new ConeTree(plain, (id, cone) => {
      cone.set(creases[id].axis);
      cone[3] = creases[id].spread;
    });
    plain.dispose();
    return { tree, at: (id) => creases[id], faceOf: (id) => creases[id].face };
  }

  /** Returns whether the walls run through material. */
  private accept(face: number, walls: WallFamily): boolean {
    if (!this.isInMaterial(face, walls)) return false;
    const wall: Wall = [walls.startOf(walls.nearest), walls.nearest];
    this.record(wall, this.boundary.toleranceAt(face));
    return true;
  }

  private record(wall: Wall, tolerance: number): void {
    const length = distanceBetween(...wall);
    if (length >= this.length) return;
    this.thinnest = wall;
    this.length = length;
    this.limit = length - tolerance / 4;
  }

  private isInMaterial(face: number, walls: WallFamily): boolean {
    const { boundary } = this;
    const { ends, nearest, startOf } = walls;
    const tolerance = boundary.toleranceAt(face);
    const shell = boundary.shellAt(face);
    const { isClosed } = boundary.surface.shells[shell];

    const middle = centreOf(ends);
    if (lengthOf(walls, middle) <= TOUCHING * tolerance) {
      if (ends.length < 3) return true;
      // Coincident faces are a wall of zero thickness only if there is no material around them.
      const before = advance(middle, vectorAt(boundary.normals, face), 8 * tolerance);
      return isClosed && layersAt(boundary.surface, boundary.bodyOfShell, shell, before) === 0;
    }

    const toMiddle = distanceBetween(nearest, middle);
    const inset = advance(
      nearest,
      subtract(middle, nearest),
      Math.min((INSET * tolerance) / toMiddle, 1),
    );
    const end = lengthOf(walls, inset) > TOUCHING * tolerance ? inset : middle;
    const start = startOf(end);
    const isBlocked = fastestQueriesOf(boundary.tree).intersects(ray(start, subtract(end, start)), {
      near: 2 * tolerance,
      far: lengthOf(walls, end) - 2 * tolerance,
      skip: (other) => boundary.bodyAt(other) !== boundary.bodyAt(face),
    });
    // Where a shell overlaps itself, both ends are buried and the winding number between them is 2.
    return !isBlocked && (windingsAt(boundary.surface, centreOf([start, end])).get(shell) ?? 0) < 2;
  }
}

/** Faces or creases, with the tree that finds them. */
interface Features<Feature> {
  tree: ConeTree;
  at: (id: number) => Feature;
  faceOf: (id: number) => number;
}
