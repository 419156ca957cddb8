import type { ModelFormat } from './model-format.js';

/** A file of a model, wherever it came from. */
export interface SourceFile {
  /** Without its folders. */
  name: string;
  content: Blob;
  /** The file that this one names by `reference`, or undefined if it is not to be had. */
  sideFile(reference: string): Promise<SourceFile | undefined>;
}

export interface ModelSource {
  file: SourceFile;
  format: ModelFormat;
  /** Sentences for the user. Each later step of loading adds its own. */
  notices: string[];
  /** Completes the sentence "part.bin …" for a side file that is not to be had. */
  absence: string;
}
