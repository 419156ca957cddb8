import type { Model } from './model.js';

export interface SuiteContext {
  /** The Stanford dragon, the generated meshes and the files on the command line, one at a time. */
  models(): AsyncIterable<Model>;
  /** The paths on the command line. */
  files: string[];
  /** A regular expression. The task suites run only the tasks whose names match it. */
  only: string;
}

/** The default export of each file in `suites/`. It prints its own tables. */
export type Suite = (context: SuiteContext) => Promise<void>;
