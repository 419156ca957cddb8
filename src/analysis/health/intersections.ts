import { blankCorners, type Corners } from '../../geometry/corners.js';
import { planeOf } from '../../geometry/polygon.js';
import { vectorAt } from '../../geometry/position-table.js';
import { advance, dot } from '../../geometry/vector.js';
import { outwardNormal, type Surface } from '../../tree/surface/surface.js';
import { faceOfEdge, readFace } from '../../tree/surface/welded-mesh.js';
import { windingsAt } from '../../tree/surface/windings.js';
import type { ProgressOptions } from '../any-tree.js';
import { walkNearPairs, walkNearPairsAmong } from '../near-pairs.js';
import { facesOfShells } from '../shell-tree.js';
import { largestToleranceOf, toleranceBetween } from '../surface-of.js';
import { flatOverlap, penetrationDepth } from '../triangle-contact.js';
import { PROBE_HEIGHT, depthOfContact, faceSameWay, probePoints } from './face-contact.js';
import { crossingTest } from './faces-cross.js';

/** Neighbours whose normals have a lower cosine than this may be folded onto each other. */
const FOLDED = -0.9;

/** Sorts the faces of a surface that meet into faults and contacts. Pairs are of faces, not ids. */
export class Intersections {
  readonly faults: [number, number][] = [];
  readonly contacts: [number, number][] = [];
  /** Some solids share part of their volume, and neither lies wholly in the other. */
  hasOverlaps = false;
  /** Shells that were taken to lie in another, but that pass through its surface. */
  readonly protruding = new Set<number>();
  /** There were too many contacts to look at them all. Faults within a shell are all there. */
  private hasMoreContacts = false;

  private readonly a = blankCorners();
  private readonly b = blankCorners();
  private readonly cross: (first: number, second: number) => boolean;
  /**
   * For each face, the shells' winding numbers at points just in front of it and just behind it.
   */
  private readonly probes = new Map<number, Map<number, number>[]>();

  constructor(
    private readonly surface: Surface,
    private readonly limit: number,
    { onProgress }: ProgressOptions,
  ) {
    this.cross = crossingTest(surface);
    const margin = surface.shells.length > 1 ? largestToleranceOf(surface) : 0;
    walkNearPairs(surface, margin, (a, b) => this.visit(a, b), onProgress);
    if (this.hasMoreContacts) this.searchShellByShell();
    this.findFolds();
  }

  /** Returns true once a list is full. */
  private visit(first: number, second: number): boolean {
    const { shellOf } = this.surface;
    // A collapsed face lies along an edge of other faces, and those are tested instead.
    if (shellOf[first] < 0 || shellOf[second] < 0) return false;
    if (shellOf[first] === shellOf[second]) this.visitOneShell(first, second);
    else this.visitTwoShells(first, second);
    this.hasMoreContacts ||= this.contacts.length >= this.limit;
    return this.faults.length >= this.limit || this.contacts.length >= this.limit;
  }

  /**
   * Searches each shell on its own. A large assembly can fill the list of contacts before all its
   * shells are checked.
   */
  private searchShellByShell(): void {
    const { surface, faults } = this;
    const between = faults.filter(([a, b]) => surface.shellOf[a] !== surface.shellOf[b]);
    faults.length = 0;
    for (const pair of between) faults.push(pair);
    const visit = (first: number, second: number): boolean => {
      this.visitOneShell(first, second);
      return faults.length >= this.limit;
    };
    for (const faces of facesOfShells(surface)) {
      if (faults.length < this.limit) walkNearPairsAmong(surface, faces, 0, visit);
    }
  }

  private visitOneShell(first: number, second: number): void {
    if (this.cross(first, second) && this.isFault(first, second)) this.faults.push([first, second]);
  }

  /** Rounding may have lifted a face that is folded flat clear of the neighbour that it lies on. */
  private findFolds(): void {
    const { surface, faults } = this;
    const normals = new Float32Array(surface.faces.length);
    const [normal, otherNormal] = blankCorners();
    for (let face = 0; face < surface.ids.length; face++) {
      outwardNormal(surface, face, normal);
      for (let axis = 0; axis < 3; axis++) normals[3 * face + axis] = normal[axis];
    }
    surface.rings.forEach((twin, edge) => {
      if (twin <= edge || faults.length >= this.limit) return;
      const first = faceOfEdge(edge);
      const second = faceOfEdge(twin);
      const cosine = dot(vectorAt(normals, first, normal), vectorAt(normals, second, otherNormal));
      if (cosine > FOLDED || this.cross(first, second)) return;
      if (this.isFolded(first, second)) faults.push([first, second]);
    });
  }

  /** Whether two faces of one shell lie flat on each other, other than with material all around. */
  private isFolded(first: number, second: number): boolean {
    const tolerance = toleranceBetween(this.surface, first, second);
    const [a, b] = this.load(first, second);
    const middle = flatOverlap(a, b, tolerance);
    if (!middle) return false;
    const shell = this.surface.shellOf[first];
    const { isClosed, volume } = this.surface.shells[shell];
    if (!isClosed || faceSameWay(this.surface, first, this.surface, second)) return true;
    return [PROBE_HEIGHT, -PROBE_HEIGHT].some((height) => {
      const beside = advance(middle, planeOf(a).normal, height * tolerance);
      // Within a cavity's own shell there is no material.
      return windingsAt(this.surface, beside).has(shell) === volume < 0;
    });
  }

  /** Whether an intersection between two faces of one shell is too deep to be rounding. */
  private isFault(first: number, second: number): boolean {
    const tolerance = toleranceBetween(this.surface, first, second);
    if (tolerance === 0) return true;
    const [a, b] = this.load(first, second);
    if (penetrationDepth(a, b, tolerance) > tolerance || this.isFolded(first, second)) return true;

    const shell = this.surface.shellOf[first];
    const { isClosed, volume } = this.surface.shells[shell];
    const sign = Math.sign(volume);
    // If a shell passes through itself exactly along edges, no two faces cross, but some points
    // have a winding number of 2.
    const hasWrongWinding = (windings: Map<number, number>): boolean =>
      (windings.get(shell) ?? sign) !== sign;
    return isClosed && [first, second].some((face) => this.probe(face).some(hasWrongWinding));
  }

  private visitTwoShells(first: number, second: number): void {
    const { surface } = this;
    const tolerance = toleranceBetween(surface, first, second);
    const [a, b] = this.load(first, second);
    const depth = depthOfContact(a, b, tolerance);
    if (depth === null) return;

    const [one, other] = [first, second].map((face) => surface.shellOf[face]);
    const areClosed = [one, other].every((shell) => surface.shells[shell].isClosed);
    const isOnePart = surface.partOf[first] === surface.partOf[second];
    const crosses = depth > tolerance;
    const mayCross = areClosed && !this.isCavityOf(one, other) && !this.isCavityOf(other, one);
    if (crosses && isOnePart && !mayCross) this.faults.push([first, second]);
    else this.contacts.push([first, second]);

    if (!areClosed) return;
    const inner = this.liesIn(one, other) ? one : this.liesIn(other, one) ? other : null;
    if (inner === null ? this.hasOverlaps : this.protruding.has(inner)) return;
    const isFlush = (): boolean =>
      faceSameWay(surface, first, surface, second) && flatOverlap(a, b, tolerance) !== null;
    const overlap =
      crosses ||
      this.isMisplaced(first, other) ||
      this.isMisplaced(second, one) ||
      (inner === null && isFlush());
    this.hasOverlaps ||= overlap;
    if (overlap && inner !== null) this.protruding.add(inner);
  }

  /** Whether a face is in another shell that its own shell is not in, or the other way round. */
  private isMisplaced(face: number, other: number): boolean {
    const shell = this.surface.shellOf[face];
    const probes = this.probe(face);
    if (probes.length === 0 || this.liesIn(other, shell)) return false;
    const within = probes[this.surface.shells[shell].volume < 0 ? 0 : 1];
    return within.has(shell) && within.has(other) !== this.liesIn(shell, other);
  }

  /**
   * Whether `inner` is a cavity of `outer` alone, and so must not cross it. A cavity within two
   * solids may cross either.
   */
  private isCavityOf(inner: number, outer: number): boolean {
    const { shells, containers } = this.surface;
    return shells[inner].volume < 0 && containers[inner].length === 1 && this.liesIn(inner, outer);
  }

  private liesIn(inner: number, outer: number): boolean {
    return this.surface.containers[inner].includes(outer);
  }

  /**
   * The winding numbers just in front of a face and just behind it. Empty for a face that is too
   * narrow.
   */
  private probe(face: number): Map<number, number>[] {
    const { surface, probes } = this;
    if (!probes.has(face)) {
      const windings = probePoints(surface, face).map((point) => windingsAt(surface, point));
      probes.set(face, windings);
    }
    return probes.get(face)!;
  }

  private load(first: number, second: number): [Corners, Corners] {
    return [readFace(this.surface, first, this.a), readFace(this.surface, second, this.b)];
  }
}
