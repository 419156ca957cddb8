import { SceneTree, type Box } from 'boxwood-bvh';
import { SceneIndex } from 'boxwood-bvh/three';
import { Box3, Group, Matrix4, type Object3D } from 'three';
import { Emitter } from '../emitter.js';
import type { Model, ModelLoader, PrimitiveSource, SplitName } from '../model/index.js';
import { toBox3 } from '../stage/boxes.js';
import type { Job } from '../widgets/jobs.js';
import { isWithin, selfAndAncestors } from './ancestors.js';
import type { Cut } from './cut.js';
import { separateGeometry } from './separate-geometry.js';

/**
 * Two of these come just before 'models': 'close' if a model was closed, and then 'replace' if none
 * of the earlier ones is left.
 */
type Change = 'close' | 'replace' | 'models' | 'trees' | 'layout' | 'cut' | 'selection';

const IDENTITY = new Matrix4();
/** A tight box takes a scene of its own, which is quick enough during a drag for this many parts. */
const MOST_TIGHT_PARTS = 100;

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

  /** For each node that the user has moved: its motion, and its matrix in its file. */
  private readonly moves = new WeakMap<Object3D, { motion: Matrix4; rest: Matrix4 }>();
  /** For the root of a model that `refine` replaced, the root that took its place. */
  private readonly successors = new WeakMap<Object3D, Object3D>();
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
    const isReplacing = this.models.every(
      ({ root }) => !models.some((model) => [root, this.successors.get(root)].includes(model.root)),
    );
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

  /**
   * Replaces a model with another reading of its file at the same scale. Its parts stay moved and
   * hidden as they were, and the tools keep their settings.
   */
  refine(model: Model, next: Model): void {
    const carry = (from: Object3D, to: Object3D): void => {
      to.visible = from.visible;
      if (this.moves.has(from)) this.place(to, this.motionOf(from));
      if (from.children.length !== to.children.length) return;
      from.children.forEach((child, at) => carry(child, to.children[at]));
    };
    this.root.add(next.root);
    carry(model.root, next.root);
    this.successors.set(model.root, next.root);
    this.setModels(this.models.map((each) => (each === model ? next : each)));
  }

  /** The root of a model, or of what `refine` put in its place. Null if the model was closed. */
  stillOpen(root: Object3D): Object3D | null {
    if (root.parent) return root;
    const next = this.successors.get(root);
    return next ? this.stillOpen(next) : null;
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

  /**
   * How the user has turned and shifted `node` itself, in the coordinates of its file. The motions
   * of its ancestors come after it.
   */
  motionOf(node: Object3D): Matrix4 {
    return (this.moves.get(node)?.motion ?? IDENTITY).clone();
  }

  /** The motion from where its file puts `node` to where it is, with the moves of its ancestors. */
  totalMotionOf(node: Object3D): Matrix4 {
    return selfAndAncestors(node).reduce(
      (total, member) => total.premultiply(this.motionOf(member)),
      new Matrix4(),
    );
  }

  setMotion(node: Object3D, motion: Matrix4): void {
    this.place(node, motion);
    this.updateLayout();
  }

  /** Moves `node` on from where it is, by a motion in world coordinates. */
  moveBy(node: Object3D, step: Matrix4): void {
    const toParent = this.totalMotionOf(node.parent!).invert();
    this.setMotion(node, toParent.multiply(step).multiply(this.totalMotionOf(node)));
  }

  /** `node` and the nodes under it, as far as the user has moved them. */
  movedUnder(node: Object3D): Object3D[] {
    const moved: Object3D[] = [];
    node.traverse((member) => {
      if (!this.motionOf(member).equals(IDENTITY)) moved.push(member);
    });
    return moved;
  }

  /** Takes back the moves of `node` and of everything under it. */
  putBack(node: Object3D): void {
    for (const member of this.movedUnder(node)) this.place(member, IDENTITY);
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

  /**
   * A box around all under `node` but `except`, hidden or not. Around very many parts that are turned,
   * it is a little loose.
   * @param frame Applied to the parts before they are boxed.
   */
  boundsOf(node: Object3D, except?: Object3D, frame = IDENTITY): Box | null {
    const members = this.tree.instances.flatMap(({ tree, matrix }, instance) => {
      const { object } = this.index.parts[instance];
      if (!isWithin(object, node) || (except && isWithin(object, except))) return [];
      return { tree, placement: new Matrix4().fromArray(matrix).premultiply(frame) };
    });
    if (members.length <= MOST_TIGHT_PARTS) {
      return new SceneTree(
        members.map(({ tree, placement }) => ({ tree, matrix: placement.elements })),
      ).bounds();
    }
    const bounds = new Box3();
    for (const { tree, placement } of members) {
      const own = tree.bounds();
      if (own) bounds.union(toBox3(own).applyMatrix4(placement));
    }
    return bounds.isEmpty() ? null : { min: bounds.min.toArray(), max: bounds.max.toArray() };
  }

  /**
   * Adds the motion's effect to the matrix in the file. So rounding cannot accumulate, a shift
   * changes only the position, and the identity restores the matrix exactly.
   */
  private place(node: Object3D, motion: Matrix4): void {
    const rest = this.moves.get(node)?.rest ?? node.matrix.clone();
    const unmovedParent = selfAndAncestors(node.parent!).reduce(
      (total, member) => total.premultiply(this.moves.get(member)?.rest ?? member.matrix),
      new Matrix4(),
    );
    const effect = new Matrix4()
      .fromArray(motion.elements.map((entry, at) => entry - IDENTITY.elements[at]))
      .multiply(unmovedParent)
      .multiply(rest)
      .premultiply(unmovedParent.invert());
    node.matrix.fromArray(rest.elements.map((entry, at) => entry + effect.elements[at]));
    // Under an unevenly scaled parent a turn is a shear, which a position and a rotation cannot hold.
    node.matrixAutoUpdate = false;
    node.matrixWorldNeedsUpdate = true;
    this.moves.set(node, { motion: motion.clone(), rest });
  }

  private reindex(): void {
    const indexes = this.models.map((model) => model.index);
    this.index = SceneIndex.join(this.root, indexes);
  }
}
