import { SceneTree, type Box } from 'boxwood-bvh';
import { SceneIndex } from 'boxwood-bvh/three';
import { Box3, Group, Matrix3, Matrix4, Vector3, type Object3D } from 'three';
import { Emitter } from '../emitter.js';
import type { Model, ModelLoader, PrimitiveSource, SplitName } from '../model/index.js';
import { toBox3 } from '../stage/boxes.js';
import type { Job } from '../widgets/jobs.js';
import type { Cut } from './cut.js';
import { isWithin, selfAndAncestors } from './ancestors.js';
import { separateGeometry } from './separate-geometry.js';

/**
 * Two of these come just before 'models': 'close' if a model was closed, and then 'replace' if none
 * of the earlier ones is left.
 */
type Change = 'close' | 'replace' | 'models' | 'trees' | 'layout' | 'cut' | 'selection';

/** The open models, the one index over them all, and how the user has arranged them. */
export class Workspace extends Emitter<Change> {
  readonly root = new Group();
  models: readonly Model[] = [];
  /** Replaced on 'models' and on 'trees'. */
  index = SceneIndex.join(this.root, []);
  split: SplitName = 'sah';
  cut: Cut | null = null;
  /** A cut that the plan chose by itself. The 3D view stays whole, but a section starts there. */
  proposedCut: Cut | null = null;
  selection: Object3D | null = null;

  /** For each node that the user has moved: how far, and its position in its file. */
  private readonly moves = new WeakMap<Object3D, { offset: Vector3; rest: Vector3 }>();
  private rebuilding = new AbortController();

  constructor(readonly loader: ModelLoader) {
    super();
  }

  get tree(): SceneTree {
    return this.index.tree;
  }

  /** Shows these models, and frees those that were open and are not among them. */
  setModels(models: Model[]): void {
    const closed = this.models.filter((model) => !models.includes(model));
    const isReplacing = closed.length === this.models.length;
    if (isReplacing) this.setCut(null);
    this.rebuilding.abort();
    if (!models.some(({ root }) => isWithin(this.selection, root))) this.select(null);
    this.models = models;
    this.root.clear();
    for (const model of models) this.root.add(model.root);
    separateGeometry(this.root);
    this.reindex();
    if (closed.length > 0) this.emit('close');
    if (isReplacing) this.emit('replace');
    this.emit('models');
    for (const model of closed) model.dispose();
  }

  /** Builds every tree again, in the worker. Another rebuild or a change of models cancels it. */
  async rebuild(split: SplitName, job: Job): Promise<void> {
    this.rebuilding.abort();
    this.rebuilding = new AbortController();
    const signal = AbortSignal.any([job.signal, this.rebuilding.signal]);
    const onProgress = (stage: string, fraction: number): void => job.report(fraction, stage);
    for (const model of this.models) {
      if (model.split === split) continue;
      await model.rebuild({ split, signal, onProgress });
      this.split = split;
      this.reindex();
      this.emit('trees');
    }
  }

  setCut(cut: Cut | null): void {
    this.cut = cut;
    this.proposedCut = null;
    this.emit('cut');
  }

  select(node: Object3D | null): void {
    this.selection = node;
    this.emit('selection');
  }

  /** Call after changing which nodes are visible or where they are. Rebuilds no mesh's tree. */
  updateLayout(): void {
    this.index.update();
    this.emit('layout');
  }

  /** How far the user has moved `node` itself, in world coordinates. */
  offsetOf(node: Object3D): Vector3 {
    return this.moves.get(node)?.offset.clone() ?? new Vector3();
  }

  /** How far `node` is from where its file puts it, with the moves of its ancestors. */
  totalOffsetOf(node: Object3D): Vector3 {
    return selfAndAncestors(node).reduce(
      (sum, member) => sum.add(this.offsetOf(member)),
      new Vector3(),
    );
  }

  setOffset(node: Object3D, offset: Vector3): void {
    this.place(node, offset);
    this.updateLayout();
  }

  /** `node` and the nodes under it, as far as the user has moved them. */
  movedUnder(node: Object3D): Object3D[] {
    const moved: Object3D[] = [];
    node.traverse((member) => {
      if (this.offsetOf(member).lengthSq() > 0) moved.push(member);
    });
    return moved;
  }

  /** Takes back the moves of `node` and of everything under it. */
  putBack(node: Object3D): void {
    for (const member of this.movedUnder(node)) this.place(member, new Vector3());
    this.updateLayout();
  }

  modelOf(node: Object3D): Model {
    return this.models.find((model) => isWithin(node, model.root))!;
  }

  /** What its file calls a primitive of an instance of `tree`. */
  describe(instance: number, primitive: number): PrimitiveSource & { model: Model } {
    const model = this.modelOf(this.index.parts[instance].object);
    const earlier = this.models.slice(0, this.models.indexOf(model));
    const firstInstance = earlier.reduce((sum, { index }) => sum + index.parts.length, 0);
    return { model, ...model.describe(instance - firstInstance, primitive) };
  }

  /** The tight box around the models where they are now, hidden parts included. */
  wholeBounds(): Box | null {
    const { instances } = this.tree;
    if (instances.every(({ visible }) => visible)) return this.tree.bounds();
    return new SceneTree(instances.map(({ tree, matrix }) => ({ tree, matrix }))).bounds();
  }

  /** A box around all under `node` but `except`, hidden or not. Loose around a turned part. */
  boundsOf(node: Object3D, except?: Object3D): Box | null {
    const bounds = new Box3();
    this.tree.instances.forEach(({ tree, matrix }, instance) => {
      const { object } = this.index.parts[instance];
      if (!isWithin(object, node) || (except && isWithin(object, except))) return;
      const own = tree.bounds();
      if (own) bounds.union(toBox3(own).applyMatrix4(new Matrix4().fromArray(matrix)));
    });
    return bounds.isEmpty() ? null : { min: bounds.min.toArray(), max: bounds.max.toArray() };
  }

  /**
   * Starts from the position in the file, so rounding cannot accumulate and a zero offset restores
   * it exactly.
   */
  private place(node: Object3D, offset: Vector3): void {
    const rest = this.moves.get(node)?.rest ?? new Vector3().setFromMatrixPosition(node.matrix);
    const toParent = new Matrix3().setFromMatrix4(node.parent!.matrixWorld).invert();
    node.matrix.setPosition(node.position.copy(offset).applyMatrix3(toParent).add(rest));
    this.moves.set(node, { offset: offset.clone(), rest });
  }

  private reindex(): void {
    const indexes = this.models.map((model) => model.index);
    this.index = SceneIndex.join(this.root, indexes);
  }
}
