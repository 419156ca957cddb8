import { isSame, newAnnotationId, type Annotation } from './annotation.js';
import { readAnnotations, writeAnnotations, type AnnotationFile } from './annotation-file.js';
import { AnnotationSet } from './annotation-set.js';
import { mergeAnnotations } from './merge-annotations.js';
import { SaveHistory } from './save-history.js';

/** The part of the `localStorage` interface that a store uses. */
export type TextStorage = Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem'>;

/** A stored value that is damaged, or is from a newer release. */
export interface UnreadableValue {
  text: string;
  reason: string;
}

/**
 * Keeps a model's annotations in a storage that other tabs write to as well. Every save first
 * merges in what is there, and an edit that another tab has overwritten without seeing it is saved
 * again. A value that cannot be read is never written over: the store goes on under the next key,
 * as `<prefix>0`, `<prefix>1` and so on.
 */
export class AnnotationStore {
  readonly annotations = new AnnotationSet();
  /** Why the storage could not be used at the last try, or null if it could. */
  failure: Error | null = null;
  unreadable: UnreadableValue | null = null;

  private readonly prefix: string;
  /** What was in the storage when it was last read or written. */
  private known: { text: string | null; annotations: Annotation[] } = {
    text: null,
    annotations: [],
  };
  private readonly history = new SaveHistory();
  private isSyncing = false;

  /**
   * Loads at once, and saves after each edit.
   * @param model A fingerprint of the model.
   * @param storage A function, because a browser that blocks storage throws as soon as
   * `localStorage` is read.
   */
  constructor(
    readonly model: string,
    private readonly storage: () => TextStorage,
  ) {
    this.prefix = `boxwood:annotations:${model}:`;
    this.annotations.onChange(() => this.sync());
    this.sync();
  }

  get hasUnsavedEdits(): boolean {
    const { annotations } = this;
    const stored = this.known.annotations;
    if (stored.length !== annotations.size) return true;
    return stored.some((annotation) => !isSame(annotation, annotations.get(annotation.id)));
  }

  /** Takes in other tabs' edits and saves its own. Call it on the window's `storage` event. */
  sync(): void {
    if (this.isSyncing) return;
    this.isSyncing = true;
    try {
      const storage = this.storage();
      const key = this.load(storage);
      if (this.hasUnsavedEdits) this.save(storage, key);
      this.failure = null;
    } catch (error) {
      this.failure = error as Error;
    } finally {
      this.isSyncing = false;
    }
  }

  /** Returns the key to save under. */
  private load(storage: TextStorage): string {
    const slot = this.lastSlot(storage);
    const text = storage.getItem(this.prefix + slot);
    if (text === this.known.text) return this.prefix + slot;
    if (slot > 0) this.read(storage.getItem(this.prefix + (slot - 1)));
    const theirs = this.read(text);
    if (theirs) this.mergeIn(text!, theirs);
    // If the value is gone or unreadable, all that is held here counts as unsaved.
    else this.known = { text: null, annotations: [] };
    return this.prefix + (theirs || text === null ? slot : slot + 1);
  }

  private mergeIn(text: string, { lineage = [], annotations }: AnnotationFile): void {
    // Reuse the objects that are equal, so that each save in the history costs little memory.
    const theirs = annotations.map((their) => {
      const our = this.annotations.get(their.id);
      return our && isSame(our, their) ? our : their;
    });
    const shared = this.history.commonAncestor(lineage);
    const base = shared ?? this.known.annotations;
    this.known = { text, annotations: theirs };
    if (shared) this.history.record(lineage, theirs);
    else this.history.restart(text, lineage, theirs);
    this.annotations.adopt(mergeAnnotations(base, this.annotations.all(), theirs));
  }

  private save(storage: TextStorage, key: string): void {
    const annotations = this.annotations.all();
    const lineage = [...this.history.saveIds, newAnnotationId()];
    const text = writeAnnotations({ model: this.model, lineage, annotations });
    storage.setItem(key, text);
    this.known = { text, annotations };
    this.history.record(lineage, annotations);
  }

  private read(text: string | null): AnnotationFile | null {
    if (text === null) return null;
    try {
      return readAnnotations(text);
    } catch (error) {
      this.unreadable = { text, reason: (error as Error).message };
      return null;
    }
  }

  private lastSlot(storage: TextStorage): number {
    const slots = Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? '')
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => Number(key.slice(this.prefix.length)) || 0);
    return Math.max(0, ...slots);
  }
}
