import type { PointPair } from 'boxwood-bvh/analysis';
import type { Model } from '../../model/index.js';
import type { UndoClick } from '../../stage/pointer.js';
import { isWithin } from '../../workspace/ancestors.js';
import { CarriedPoint } from '../../workspace/carried-point.js';
import type { PickHit } from '../../workspace/pick-at.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { ModelPair } from './model-pair.js';

const LEAST_PAIRS = 3;

/** Places that the user marked, in any order. The nth on one model goes with the nth on the other. */
export class PickedPairs {
  private marks: CarriedPoint[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly pair: ModelPair,
  ) {
    workspace.on('close', () => {
      this.marks = this.marks.filter(({ part }) => isWithin(part, workspace.root));
    });
  }

  on({ root }: Model): CarriedPoint[] {
    return this.marks.filter(({ part }) => isWithin(part, root));
  }

  get last(): CarriedPoint | undefined {
    return this.marks.findLast((mark) => this.isCompared(mark));
  }

  /** Null until there are enough, and no point is without its partner. */
  get pairs(): PointPair[] | null {
    const [measured, reference] = [this.on(this.pair.measured), this.on(this.pair.reference)];
    if (measured.length !== reference.length || measured.length < LEAST_PAIRS) return null;
    return measured.map(({ point }, at) => ({ measured: point, reference: reference[at].point }));
  }

  /** What the user should do next. */
  get prompt(): string {
    const { measured, reference } = this.pair;
    const [own, other] = [this.on(measured).length, this.on(reference).length];
    if (own > other) return `Click point ${other + 1} on ${reference.name}, at the same place.`;
    if (own < other) return `Click point ${own + 1} on ${measured.name}, at the same place.`;
    if (own >= LEAST_PAIRS) return `${own} pairs are marked. Align now, or mark more.`;
    return `Click point ${own + 1} on ${measured.name}. Mark three places or more, far apart.`;
  }

  add({ point, instance }: PickHit): UndoClick {
    const { workspace } = this;
    const mark = new CarriedPoint(workspace, point, workspace.index.parts[instance].object);
    if (this.isCompared(mark)) this.marks.push(mark);
    return () => this.remove(mark);
  }

  remove(mark?: CarriedPoint): void {
    this.marks = this.marks.filter((other) => other !== mark);
  }

  private isCompared({ part }: CarriedPoint): boolean {
    return [this.pair.measured, this.pair.reference].some(({ root }) => isWithin(part, root));
  }
}
