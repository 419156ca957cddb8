import {
  AnnotationSet,
  AnnotationStore,
  writeAnnotations,
  type UnreadableValue,
} from 'boxwood-bvh/plan';
import { Emitter } from '../../emitter.js';
import type { Viewer } from '../../viewer.js';
import { download, exportName } from '../../widgets/download.js';
import { formatCount } from '../../widgets/format-number.js';
import { readAnnotationFile } from './annotation-files.js';

/**
 * The annotations of the first open model, kept in the browser's storage. 'open' announces those of
 * another model, and 'change' an edit.
 */
export class Notebook extends Emitter<'open' | 'change'> {
  private store: AnnotationStore | undefined;
  /** By fingerprint. Those of closed models stay, with their history and any unsaved edits. */
  private readonly stores = new Map<string, AnnotationStore>();

  constructor(private readonly viewer: Viewer) {
    super();
    viewer.workspace.on('models', () => this.openFirstModel());
    addEventListener('storage', () => {
      this.store?.sync();
      this.emit('change');
    });
    addEventListener('beforeunload', (event) => {
      const unsaved = [...this.stores.values()].filter((store) => store.hasUnsavedEdits);
      for (const store of unsaved) store.sync();
      if (unsaved.some((store) => store.hasUnsavedEdits)) event.preventDefault();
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

  /** For a file that goes with the model. */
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

  private openFirstModel(): void {
    const [model] = this.viewer.workspace.models;
    this.store = model && (this.stores.get(model.fingerprint) ?? this.newStore(model.fingerprint));
    this.store?.sync();
    if (this.unreadable && this.annotations.size === 0) {
      this.viewer.messages.notice(
        'This model’s stored annotations cannot be read. See the Plan tab.',
      );
    }
    this.emit('open');
  }

  private newStore(fingerprint: string): AnnotationStore {
    const store = new AnnotationStore(fingerprint, () => localStorage);
    this.stores.set(fingerprint, store);
    store.annotations.onChange(() => {
      if (this.problem) this.viewer.messages.error(this.problem);
      this.emit('change');
    });
    return store;
  }
}
