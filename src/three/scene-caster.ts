import { Matrix4, Object3D, REVISION, Raycaster, type Intersection } from 'three';
import type { AabbTree, SceneTree } from '../index.js';
import { TopLevel } from '../tree/top-level/top-level.js';
import { isPickedByGeometry } from './accelerate-raycasts.js';
import { batchInstances } from './batch-layout.js';
import { isDrawable } from './drawn-attribute.js';
import { IndexedTree } from './indexed-tree.js';
import { RANGE_SLACK } from './local-ray.js';
import { RayWalk } from './ray-walk.js';
import { LineOrPointCaster, localThreshold } from './raycast-lines-or-points.js';
import { isBatched, isInstanceDrawn, type ScenePart } from './scene-part.js';
import { treeKeys } from './tree-keys.js';
import { treeRaycast, type Raycast } from './tree-raycast.js';
import { TriangleCaster, wantsFirstOnly } from './triangle-caster.js';

/**
 * A threshold is applied in the object's own space. No matrix stretches a length by more than this
 * many times its longest column.
 */
const COLUMN_STRETCH = Math.sqrt(3);

/** Older releases of three.js ignore what `raycast` returns. */
const FALSE_BLOCKS = /* @__PURE__ */ parseInt(REVISION) >= 165;

const KINDS = ['triangles', 'segments', 'points'] as const;

const instanceOf = (hit: Intersection): number => hit.instanceId ?? hit.batchId ?? 0;

/** Casts a `Raycaster` at the parts of a `SceneIndex`. */
export class SceneCaster {
  /**
   * A tree over the parts of each kind, since each has its own threshold. Unlike the scene's top
   * level, these hold hidden parts too, as three.js hits them.
   */
  private readonly topLevels: (TopLevel | null)[];
  /** For each part, its tree. Null if the part had changed before the first ray. */
  private readonly trees: (IndexedTree | null)[];
  /** For each part, the `raycast` method that was last found to be an ordinary one. */
  private readonly methods: Raycast[] = [];
  /** Each object's place in the order in which three.js visits them. */
  private readonly ranks = new Map<Object3D, number>();
  /** The objects that the index cannot answer for, and that every ray is therefore cast at. */
  private readonly unindexed = new Set<Object3D>();

  /** How far a threshold of 1 has reached in world space, at most, for any line or points so far. */
  private thresholdStretch = 0;

  private readonly walk = new RayWalk();
  private readonly triangles = new TriangleCaster();
  private readonly linesOrPoints = new LineOrPointCaster();
  private readonly matrix = new Matrix4();
  /** The caller's raycaster, with `far` brought in to the nearest hit so far. */
  private readonly shortened = Object.assign(new Raycaster(), { firstHitOnly: false });

  /** `keys` are the parts' `treeKeys` from when their trees were built. */
  constructor(
    private readonly root: Object3D,
    private readonly parts: readonly ScenePart[],
    private readonly scene: SceneTree,
    trees: readonly AabbTree[],
    keys: readonly string[],
  ) {
    const currentKeys = treeKeys(parts);
    const shared = new Map<AabbTree, IndexedTree>();
    this.trees = trees.map((tree, at) => {
      if (currentKeys[at] !== keys[at] || !isSameInstance(parts[at])) return null;
      if (!shared.has(tree)) shared.set(tree, new IndexedTree(tree, parts[at]));
      return shared.get(tree)!;
    });

    const { instances, listeners } = scene.source;
    this.topLevels = KINDS.map((kind) => {
      const isOfKind = (at: number): boolean => trees[at].primitives.kind === kind;
      if (!trees.some((_, at) => isOfKind(at))) return null;
      const top = new TopLevel(
        (at) => (isOfKind(at) ? instances[at].checkedBox : null),
        parts.length,
      );
      listeners.push((at) => at < parts.length && isOfKind(at) && top.markChanged(at));
      return top;
    });

    root.traverse((object) => {
      this.ranks.set(object, this.ranks.size);
      if (object.raycast !== Object3D.prototype.raycast && !isDrawable(object)) {
        this.unindexed.add(object);
      }
    });
    for (let at = 0; at < parts.length; at++) this.checkPart(at);
  }

  /** Looks for changes that the part's tree does not follow. A ray checks only the parts that it nears. */
  checkPart(at: number): void {
    this.treeOf(at);
    const { object } = this.parts[at];
    if ('isMesh' in object) return;
    const matrix = this.matrix.fromArray(this.scene.instances[at].matrix);
    const stretch = COLUMN_STRETCH * matrix.getMaxScaleOnAxis() * localThreshold(1, object, matrix);
    if (stretch > this.thresholdStretch) this.thresholdStretch = stretch;
  }

  cast(raycaster: Raycaster): Intersection[] {
    this.scene.source.followRefits();
    const hits: Intersection[] = [];
    const unindexedCount = this.unindexed.size;
    const blockers = unindexedCount > 0 ? this.castAtUnindexed(raycaster, hits) : null;
    this.castAtParts(raycaster, blockers, hits);
    // The ray has found that an object has changed.
    if (this.unindexed.size > unindexedCount) return this.cast(raycaster);

    if (hits.length < 2) return hits;
    hits.sort(
      (a, b) =>
        a.distance - b.distance ||
        this.rankOf(a.object) - this.rankOf(b.object) ||
        instanceOf(a) - instanceOf(b),
    );
    return wantsFirstOnly(raycaster) ? [hits[0]] : hits;
  }

  /** Returns the objects whose `raycast` returned false, which hides their descendants from the ray. */
  private castAtUnindexed(raycaster: Raycaster, hits: Intersection[]): Object3D[] {
    const blockers: Object3D[] = [];
    for (const object of [...this.unindexed].sort((a, b) => this.rankOf(a) - this.rankOf(b))) {
      if (!object.layers.test(raycaster.layers) || !this.isReached(object, blockers)) continue;
      if (isDrawable(object) && isPickedByGeometry(object))
        treeRaycast.call(object, raycaster, hits);
      else if ((object.raycast(raycaster, hits) as unknown) === false && FALSE_BLOCKS)
        blockers.push(object);
    }
    return blockers;
  }

  private castAtParts(
    raycaster: Raycaster,
    blockers: Object3D[] | null,
    hits: Intersection[],
  ): void {
    const { walk, shortened } = this;
    const { ray, near, params, layers } = raycaster;
    shortened.ray = ray;
    shortened.near = near;
    shortened.far = raycaster.far;
    shortened.params = params;
    shortened.firstHitOnly = wantsFirstOnly(raycaster);
    const scale = 1 / ray.direction.length();
    // A ray that is not finite would pass every box.
    if (!(scale + ray.origin.manhattanLength() < Infinity && scale > 0)) return;

    let measured = 0;
    const shorten = (): void => {
      for (; shortened.firstHitOnly && measured < hits.length; measured++) {
        shortened.far = Math.min(shortened.far, hits[measured].distance);
      }
      walk.far = shortened.far < Infinity ? shortened.far * scale * (1 + RANGE_SLACK) : Infinity;
    };
    const visit = (at: number): void => {
      const { object } = this.parts[at];
      if (!object.layers.test(layers) || !this.isReached(object, blockers)) return;
      this.castAtPart(at, hits);
      shorten();
    };
    walk.near = near > 0 ? near * scale * (1 - RANGE_SLACK) : 0;
    shorten();
    const [meshes, lines, points] = this.topLevels;
    if (meshes) walk.run(meshes.data, ray, 0, visit);
    if (lines)
      walk.run(lines.data, ray, this.thresholdStretch * Math.abs(params.Line.threshold), visit);
    if (points) {
      walk.run(points.data, ray, this.thresholdStretch * Math.abs(params.Points.threshold), visit);
    }
  }

  private castAtPart(at: number, hits: Intersection[]): void {
    const { object, instanceId, geometryId } = this.parts[at];
    const tree = this.treeOf(at);
    if (!tree || object.material === undefined) return;
    const before = hits.length;
    const matrix = this.matrix.fromArray(this.scene.instances[at].matrix);
    if ('isMesh' in object) this.triangles.cast(object, tree, matrix, this.shortened, hits);
    else this.linesOrPoints.cast(object, tree, matrix, this.shortened, hits);
    if (!tree.current) this.unindexed.add(object);
    for (let hit = before; instanceId !== undefined && hit < hits.length; hit++) {
      if (geometryId === undefined) hits[hit].instanceId = instanceId;
      else hits[hit].batchId = instanceId;
    }
  }

  /** Null if the part is not drawn, or if its object has to be cast at as a whole. */
  private treeOf(at: number): IndexedTree | null {
    const { unindexed, methods } = this;
    const part = this.parts[at];
    const { object } = part;
    if (!isInstanceDrawn(part) || (unindexed.size > 0 && unindexed.has(object))) return null;
    const method = (object as { raycast: Raycast }).raycast;
    if (method !== methods[at] && isPickedByGeometry(object)) methods[at] = method;
    const tree = this.trees[at];
    if (method === methods[at] && isSameInstance(part) && tree?.serves(part)) return tree;
    unindexed.add(object);
    return null;
  }

  /** Whether the object is still under the root, and under none of the blockers. */
  private isReached(object: Object3D, blockers: Object3D[] | null): boolean {
    for (let node = object; node !== this.root; node = node.parent) {
      if (!node.parent || blockers?.includes(node.parent)) return false;
    }
    return true;
  }

  /** An object's own `raycast` may name an object that is not in the scene. */
  private rankOf(object: Object3D): number {
    return this.ranks.get(object) ?? this.ranks.size;
  }
}

/** False for an instance of a batch that has been deleted, or given another geometry. */
function isSameInstance({ object, instanceId, geometryId }: ScenePart): boolean {
  if (geometryId === undefined || !isBatched(object)) return true;
  const instance = batchInstances(object).at(instanceId!);
  return instance !== undefined && instance.active && instance.geometryIndex === geometryId;
}
