import type { Omission } from 'boxwood-bvh/formats';
import type { ModelFormat } from '../model-formats.js';

export interface LookUpOptions {
  /** A required file is awaited however long its server takes. Other files can time out. */
  isRequired?: boolean;
}

/** A file of a model, wherever it came from. */
export interface SourceFile {
  /** Without its folders. */
  name: string;
  content: Blob;
  /**
   * Looks up a path from this file's folder, ignoring letter case as far as it can. Rejects if the
   * file exists but cannot be read. Readers do not call this themselves: they use `findSideFile`.
   */
  fileAt(path: string, options: LookUpOptions): Promise<SourceFile | undefined>;
}

/**
 * Why geometry was lost: a reader's cause, another model that was not opened, or a null transform.
 */
export type LeftOutCause = Omission | 'unopened' | 'placement';

/** The file that was chosen to be opened, and what there is to tell the user about it. */
export interface ModelSource {
  file: SourceFile;
  format: ModelFormat;
  /** Sentences for the user. Each later step of loading adds its own. */
  notices: string[];
  /** The cause of each notice that tells of lost geometry. */
  leftOut: LeftOutCause[];
  /** Completes the sentence "part.bin …" for a side file that is missing. */
  notFoundReason: string;
}

/** Adds a reader's warnings to the model's notices. */
export function noteWarnings(
  source: ModelSource,
  { warnings, leftOut }: { warnings: string[]; leftOut: LeftOutCause[] },
): void {
  source.notices.push(...warnings.map((warning) => `${source.file.name}: ${warning}`));
  source.leftOut.push(...leftOut);
}
