import type { Alignment } from 'boxwood-bvh/analysis';
import { Matrix4, type Object3D } from 'three';
import type { Workspace } from '../../workspace/workspace.js';
import type { ModelPair } from './model-pair.js';

interface Step {
  result: Alignment;
  measured: Object3D;
  reference: Object3D;
  before: Matrix4;
  /** The motions of the measured model and of the reference that the result is true for. */
  after: Matrix4[];
}

/** The alignments that were made, so that each can be undone. */
export class AlignmentHistory {
  private steps: Step[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly pair: ModelPair,
  ) {
    workspace.on('close', () => {
      this.steps = this.steps.flatMap((step) => {
        const [measured, reference] = [step.measured, step.reference].map((root) =>
          workspace.stillOpen(root),
        );
        return measured && reference ? { ...step, measured, reference } : [];
      });
    });
  }

  get canUndo(): boolean {
    return this.last !== undefined;
  }

  /** The last result, unless either model has been moved since. */
  get result(): Alignment | null {
    const { last, workspace, pair } = this;
    if (last?.reference !== pair.reference.root) return null;
    const isInPlace = [last.measured, last.reference].every((root, at) =>
      workspace.motionOf(root).equals(last.after[at]),
    );
    return isInPlace ? last.result : null;
  }

  /** @param before Where Undo puts the measured model. */
  apply(result: Alignment, before: Matrix4): void {
    const { workspace } = this;
    const [measured, reference] = [this.pair.measured.root, this.pair.reference.root];
    const motion = new Matrix4().fromArray(result.matrix).multiply(workspace.motionOf(measured));
    this.steps.push({
      result,
      measured,
      reference,
      before,
      after: [motion, workspace.motionOf(reference)],
    });
    workspace.setMotion(measured, motion);
  }

  undo(): void {
    const { last } = this;
    if (!last) return;
    this.steps.splice(this.steps.indexOf(last), 1);
    this.workspace.setMotion(last.measured, last.before);
  }

  private get last(): Step | undefined {
    return this.steps.findLast(({ measured }) => measured === this.pair.measured.root);
  }
}
