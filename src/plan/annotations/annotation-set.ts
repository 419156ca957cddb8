import { contentOf, isSame, newAnnotationId, type Annotation } from './annotation.js';
import { checkAnnotation } from './check-annotation.js';

/** `before` is missing for an addition, and `after` for a deletion. */
export interface AnnotationChange {
  id: string;
  before?: Annotation;
  after?: Annotation;
}

interface Step {
  changes: AnnotationChange[];
  /** Consecutive steps with the same gesture are undone together. */
  gesture?: unknown;
}

/** The annotations of one model, and the history of their edits. */
export class AnnotationSet {
  private readonly items = new Map<string, Annotation>();
  private readonly listeners = new Set<(changes: AnnotationChange[]) => void>();
  private readonly done: Step[] = [];
  private undone: Step[] = [];

  get size(): number {
    return this.items.size;
  }

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  get(id: string): Annotation | undefined {
    return this.items.get(id);
  }

  all(): Annotation[] {
    return [...this.items.values()];
  }

  /** Calls `listener` after each change, until `signal` aborts. */
  onChange(listener: (changes: AnnotationChange[]) => void, signal?: AbortSignal): void {
    this.listeners.add(listener);
    signal?.addEventListener('abort', () => this.listeners.delete(listener));
  }

  /**
   * Adds annotations, or replaces those with the same ids, as one undo step.
   * @param gesture If the last step had the same value, the two are merged, as for typed letters.
   */
  put(annotations: Annotation[], gesture?: unknown): void {
    annotations.forEach((annotation, at) => checkAnnotation(annotation, at + 1));
    this.edit(
      annotations.map((after) => ({ id: after.id, before: this.get(after.id), after })),
      gesture,
    );
  }

  delete(ids: Iterable<string>): void {
    this.edit(Array.from(ids, (id) => ({ id, before: this.get(id) })));
  }

  /** Adds those that are not here yet, as one step, and returns them. It replaces nothing. */
  import(annotations: Annotation[]): Annotation[] {
    const known = new Set(this.all().map(contentOf));
    const added = annotations
      .filter((annotation) => !known.has(contentOf(annotation)))
      .map((fresh) => (this.items.has(fresh.id) ? { ...fresh, id: newAnnotationId() } : fresh));
    this.put(added);
    return added;
  }

  /** Replaces the contents with those that another tab saved. This is not an undo step. */
  adopt(annotations: Annotation[]): void {
    const kept = new Map(annotations.map((annotation) => [annotation.id, annotation]));
    const ids = new Set([...this.items.keys(), ...kept.keys()]);
    const changes = Array.from(ids, (id) => ({ id, before: this.get(id), after: kept.get(id) }));
    this.apply(changes.filter(changesAnything));
  }

  undo(): void {
    this.reverse(this.done, this.undone);
  }

  redo(): void {
    this.reverse(this.undone, this.done);
  }

  private edit(wanted: AnnotationChange[], gesture?: unknown): void {
    const changes = wanted.filter(changesAnything);
    if (changes.length === 0) return;
    const last = this.done.at(-1);
    if (gesture !== undefined && last?.gesture === gesture && follows(changes, last)) {
      last.changes = joined([...last.changes, ...changes]);
    } else {
      this.done.push({ changes, gesture });
    }
    this.undone = [];
    this.apply(changes);
  }

  /** Undoes or redoes a step, except for annotations that another tab has changed since. */
  private reverse(from: Step[], to: Step[]): void {
    const step = from.pop();
    if (!step) return;
    const changes = step.changes
      .filter(({ id, after }) => isSame(this.get(id), after))
      .map(({ id, before, after }) => ({ id, before: after, after: before }));
    to.push({ changes });
    this.apply(changes);
  }

  private apply(changes: AnnotationChange[]): void {
    for (const { id, after } of changes) {
      if (after) this.items.set(id, after);
      else this.items.delete(id);
    }
    for (const listener of this.listeners) listener(changes);
  }
}

const changesAnything = ({ before, after }: AnnotationChange): boolean => !isSame(before, after);

/** False if another writer came between: undoing both as one would take back their edit too. */
function follows(changes: AnnotationChange[], step: Step): boolean {
  const left = new Map(step.changes.map(({ id, after }) => [id, after]));
  return changes.every(({ id, before }) => !left.has(id) || isSame(left.get(id), before));
}

/** One change for each id, from its first state to its last. */
function joined(changes: AnnotationChange[]): AnnotationChange[] {
  const byId = new Map<string, AnnotationChange>();
  for (const change of changes) {
    byId.set(change.id, { ...(byId.get(change.id) ?? change), after: change.after });
  }
  return [...byId.values()];
}
