import { blankCorners } from '../../../geometry/corners.js';
import { vectorAt } from '../../../geometry/position-table.js';
import { box } from '../../../geometry/queries.js';
import { advance } from '../../../geometry/vector.js';
import type { Instance, SceneTree } from '../../../tree/scene-tree.js';
import { BoxHierarchy, HIGH, LOW } from '../../../tree/search/box-hierarchy.js';
import { meshOfInstance } from '../../../tree/search/pair-sides.js';
import { PairWalk } from '../../../tree/search/pair-walk.js';
import type { Surface } from '../../../tree/surface/surface.js';
import { readFace } from '../../../tree/surface/welded-mesh.js';
import { windingsAt } from '../../../tree/surface/windings.js';
import { faceOfId, type Part } from '../../../tree/surface/world-mesh.js';
import { largestToleranceOf, toleranceBetween } from '../../surface-of.js';
import { flatOverlap } from '../../triangle-contact.js';
import { depthOfContact, faceSameWay, probePoints } from '../face-contact.js';
import { gapsOf, joinsOf } from './place-surface.js';

/** Where surfaces that were checked apart touch or cross each other. None of them lies in another. */
export class ContactsBetween {
  /** Pairs of the scene's ids, the lower first. */
  readonly contacts: [number, number][] = [];
  /** Some solids share part of their volume. */
  hasOverlaps = false;
  private readonly a = blankCorners();
  private readonly b = blankCorners();

  constructor(private readonly limit: number) {}

  search(scene: SceneTree, surfaces: Surface[]): this {
    const surfaceOf = new Map<Part, Surface>();
    let reach = 0;
    for (const surface of surfaces) {
      for (const part of surface.parts) surfaceOf.set(part, surface);
      reach = Math.max(reach, reachOf(surface));
    }
    for (const [part, surface] of surfaceOf) {
      const own = new BoxHierarchy(meshOfInstance(part as Instance));
      const [min, max] = [LOW, HIGH].map((at) => vectorAt(own.boxes.subarray(at), 0));
      const around = box(advance(min, [1, 1, 1], -reach), advance(max, [1, 1, 1], reach));
      for (const index of scene.intersectedInstances(around)) {
        if (this.contacts.length >= this.limit) return this;
        const neighbour = scene.instances[index];
        const other = surfaceOf.get(neighbour);
        if (!other || other === surface || neighbour.firstId > part.firstId) continue;
        this.walk(new BoxHierarchy(meshOfInstance(neighbour)), other, own, surface, reach);
      }
    }
    return this;
  }

  private walk(
    first: BoxHierarchy,
    one: Surface,
    second: BoxHierarchy,
    other: Surface,
    reach: number,
  ): void {
    const visitor = {
      limit: reach,
      visit: (firstEntry: number, secondEntry: number): void => {
        const face = faceOfId(one, first.idOf(firstEntry));
        this.visit(one, face, other, faceOfId(other, second.idOf(secondEntry)));
        if (this.contacts.length >= this.limit) visitor.limit = -1;
      },
    };
    new PairWalk(first, second, visitor).between();
  }

  private visit(one: Surface, first: number, other: Surface, second: number): void {
    const shells = [one.shells[one.shellOf[first]], other.shells[other.shellOf[second]]];
    // A collapsed face lies along an edge of other faces, and those are tested instead.
    if (!shells[0] || !shells[1]) return;
    const tolerance = Math.max(toleranceBetween(one, first), toleranceBetween(other, second));
    const [a, b] = [readFace(one, first, this.a), readFace(other, second, this.b)];
    const depth = depthOfContact(a, b, tolerance);
    if (depth === null) return;
    this.contacts.push([one.ids[first], other.ids[second]]);

    if (this.hasOverlaps || !shells.every(({ isClosed }) => isClosed)) return;
    this.hasOverlaps =
      depth > tolerance ||
      reachesInto(one, first, other, other.shellOf[second]) ||
      reachesInto(other, second, one, one.shellOf[first]) ||
      (faceSameWay(one, first, other, second) && flatOverlap(a, b, tolerance) !== null);
  }
}

/** The scene's trees hold the corners as they were before joining, which may have moved both faces. */
function reachOf(surface: Surface): number {
  const gaps = surface.joinedCorners > 0 ? gapsOf(joinsOf(surface), surface.positions) : [];
  const widestGap = gaps.reduce((a, b) => Math.max(a, b), 0);
  return Math.sqrt(3) * largestToleranceOf(surface) + 2 * widestGap;
}

/** Whether the inside of a face's own shell, just by that face, is in a shell of another surface too. */
function reachesInto(own: Surface, face: number, other: Surface, otherShell: number): boolean {
  const shell = own.shellOf[face];
  const within = probePoints(own, face)[own.shells[shell].volume < 0 ? 0 : 1];
  if (!within) return false;
  return windingsAt(other, within).has(otherShell) && windingsAt(own, within).has(shell);
}
