import type { Omission } from 'boxwood-bvh/formats';
import type { ModelFormat } from './model-format.js';

/** A file of a model, wherever it came from. */
export interface SourceFile {
  /** Without its folders. */
  name: string;
  content: Blob;
  /**
   * The file that this one names by `reference`, or undefined if there is none. Rejects if there is
   * one that cannot be read. Only a required file is awaited however long its host takes.
   */
  sideFile(reference: string, options?: { isRequired?: boolean }): Promise<SourceFile | undefined>;
}

/** Why something was not read: a reader's cause, another file, or a node's null placement. */
export type Loss = Omission | 'unopened' | 'placement';

export interface ModelSource {
  file: SourceFile;
  format: ModelFormat;
  /** Sentences for the user. Each later step of loading adds its own. */
  notices: string[];
  /** The cause of each notice that tells of lost geometry. */
  leftOut: Loss[];
  /** Completes the sentence "part.bin …" for a side file that is not to be had. */
  absence: string;
}

/** Passes on what a reader has to say of the model's file. */
export function noteWarnings(
  source: ModelSource,
  { warnings, leftOut }: { warnings: string[]; leftOut: Loss[] },
): void {
  source.notices.push(...warnings.map((warning) => `${source.file.name}: ${warning}`));
  source.leftOut.push(...leftOut);
}
