import {
  AnnotationSet,
  AnnotationStore,
  writeAnnotations,
  type UnreadableValue,
} from 'boxwood-bvh/plan';
import { Emitter } from '../../emitter.js';
import type { Viewer } from '../../viewer.js';
import { download, exportName } from '../../widgets/download.js';
import { formatCount } from '../../../text/format-number.js';
import { readAnnotationFile } from './annotation-files.js';

/**
 * The annotations of the first open model, kept in the browser's storage. 'open' announces those of
 * another model, and 'change' an edit.
 */
export class ModelAnnotations extends Emitter<'open' | 'change'> {
  /** Whether the browser has promised not to clear the storage by itself. Null until it has said. */
  isPersistent: boolean | null = null;
  private store: AnnotationStore | undefined;
  /**
   * Each store with its model's name. Those of closed models are kept for their history and unsaved
   * edits.
   */
  private readonly stores = new Map<AnnotationStore, string>();
  private hasAskedToPersist = false;
  /** The last alert, which is not shown again once the user has dismissed it. */
  private reported = '';

  constructor(private readonly viewer: Viewer) {
    super();
    viewer.workspace.on('models', () => this.openFirstModel());
    // Each edit is saved at once. These take in other tabs' edits, and retry a save that failed.
    for (const type of ['storage', 'focus', 'pagehide']) addEventListener(type, () => this.sync());
    document.addEventListener('visibilitychange', () => this.sync());
    // This is only a fallback, since iOS never asks. The alert is what warns the user.
    addEventListener('beforeunload', (event) => {
      this.sync();
      if (this.unsaved.length > 0) event.preventDefault();
    });
  }

  get annotations(): AnnotationSet {
    return this.store?.annotations ?? new AnnotationSet();
  }

  get unreadable(): UnreadableValue | null {
    return this.store?.unreadable ?? null;
  }

  /** Why edits are not being saved, as a sentence for the user. */
  get problem(): string | null {
    const failure = this.store?.failure;
    if (!failure) return null;
    const state = failure.name === 'QuotaExceededError' ? 'full' : `unavailable (${failure.name})`;
    return `Annotations are not being saved: this browser’s storage is ${state}. Export them before you close the page.`;
  }

  private get unsaved(): AnnotationStore[] {
    return [...this.stores.keys()].filter((store) => store.failure && store.hasUnsavedEdits);
  }

  /** A name for an exported file, made from the model's name. */
  fileName(ending: string): string {
    return exportName(this.viewer.workspace.models[0].name, ending);
  }

  export(): void {
    const text = writeAnnotations({
      model: this.store!.model,
      annotations: this.annotations.all(),
    });
    download(this.fileName('annotations.json'), text);
  }

  /** Adds a file's annotations to those that are there. A failure changes nothing. */
  async import(file: File): Promise<void> {
    const { store } = this;
    if (!store) throw new Error('Open the model first, and then its annotations.');
    const { model, annotations } = await readAnnotationFile(file);
    const added = store.annotations.import(annotations).length;
    const known = annotations.length - added;
    const sentences = [
      `Added ${formatCount(added)} ${added === 1 ? 'annotation' : 'annotations'} from ${file.name}.`,
      known > 0 &&
        `${formatCount(known)} of the file’s ${known === 1 ? 'was' : 'were'} here already.`,
      model && model !== store.model && 'The file was made on another model or revision.',
    ];
    this.viewer.messages.notice(sentences.filter(Boolean).join(' '));
  }

  private sync(): void {
    for (const store of new Set([this.store, ...this.unsaved])) store?.sync();
    this.report();
    this.emit('change');
  }

  /** Keeps an alert up for as long as any model's edits are not saved, and no longer. */
  private report(): void {
    const { messages } = this.viewer;
    const sentences = this.unsaved.map((store) =>
      store === this.store
        ? this.problem
        : `Annotations on ${this.stores.get(store)} are not saved: open that model again and export them.`,
    );
    const text = sentences.join('\n');
    if (text === '') messages.withdraw(this);
    else if (text !== this.reported) messages.error(text, this);
    this.reported = text;
  }

  private openFirstModel(): void {
    const [model] = this.viewer.workspace.models;
    const earlier = this.store;
    const known = [...this.stores.keys()].find((store) => store.model === model.fingerprint);
    this.store = known ?? this.newStore(model.fingerprint);
    this.stores.set(this.store, model.name);
    this.store.sync();
    // Opening a model clears the page's messages.
    this.reported = '';
    this.report();
    if (this.unreadable && this.annotations.size === 0) {
      const notice = 'This model’s stored annotations cannot be read. See the Plan tab.';
      this.viewer.messages.notice(notice, model);
    }
    this.emit(this.store === earlier ? 'change' : 'open');
  }

  private newStore(fingerprint: string): AnnotationStore {
    const store = new AnnotationStore(fingerprint, () => localStorage);
    store.annotations.onChange((changes) => {
      if (changes.length > 0) this.reported = '';
      this.report();
      // Firefox asks the user, so this waits until there is something to keep.
      if (store.annotations.canUndo) void this.askToPersist();
      this.emit('change');
    });
    return store;
  }

  private async askToPersist(): Promise<void> {
    if (this.hasAskedToPersist) return;
    this.hasAskedToPersist = true;
    // A page that is served over plain HTTP from another host has no `navigator.storage`.
    this.isPersistent = (await navigator.storage?.persist().catch(() => false)) ?? false;
    this.emit('change');
  }
}
