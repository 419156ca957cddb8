import { isSame, type Annotation } from './annotation.js';
import { readAnnotations, writeAnnotations } from './annotation-file.js';
import { AnnotationSet } from './annotation-set.js';
import { mergeAnnotations } from './merge-annotations.js';

/** As much of `localStorage` as a store needs. */
export type TextStorage = Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem'>;

/** A stored value that is damaged, or is from a newer release. */
export interface UnreadableValue {
  text: string;
  reason: string;
}

/**
 * Keeps a model's annotations in a storage that other tabs write to as well. Every save first
 * merges in what is there. A value that cannot be read is never written over: the store goes on
 * under the next key, as `<prefix>0`, `<prefix>1` and so on.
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
  private isSyncing = false;

  /**
   * Loads at once, and saves after each edit.
   * @param model A fingerprint of the model.
   * @param storage A function, since a browser that blocks storage throws when it is named.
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
    const base = this.known.annotations;
    // If the value is gone or unreadable, all that is held here counts as unsaved.
    this.known = { text: theirs && text, annotations: theirs ?? [] };
    if (theirs) this.annotations.adopt(mergeAnnotations(base, this.annotations.all(), theirs));
    return this.prefix + (theirs || text === null ? slot : slot + 1);
  }

  private save(storage: TextStorage, key: string): void {
    const annotations = this.annotations.all();
    const text = writeAnnotations({ model: this.model, annotations });
    storage.setItem(key, text);
    this.known = { text, annotations };
  }

  private read(text: string | null): Annotation[] | null {
    if (text === null) return null;
    try {
      return readAnnotations(text).annotations;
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
