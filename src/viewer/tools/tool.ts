import type { Shortcut } from '../shortcut.js';
import type { Pointer, UndoClick } from '../stage/pointer.js';
import type { Viewer } from '../viewer.js';

/** A tab. It is shown once a tool names it, and has a tool bar once several do. */
export type Mode = 'Inspect' | 'Heatmap' | 'Path trace' | 'Plan';

/** One thing that a user does with a model. One tool is active at a time. */
export interface Tool extends ToolBehaviour {
  name: string;
  mode: Mode;
  /** The key that selects the tool, in upper case. */
  key: string;
}

/**
 * Whatever the user has typed, placed or chosen in a tool belongs in the closure that makes the
 * tool. It must survive a change of tool or unit, an added model and a move. A tool drops it only
 * on the workspace's 'replace', or on 'close' if it was on the closed model.
 */
export interface ToolBehaviour {
  /**
   * Called only while a model is open. `signal` aborts when the user leaves the tool: pass it to
   * listeners, jobs and whatever else takes one.
   */
  activate(signal: AbortSignal, viewer: Viewer): ActiveTool;
  /** Files other than models that the tool takes. */
  files?: {
    extensions: string[];
    open(file: File): Promise<void>;
    /** Given the files of these types that came with a model, returns those to open as well. */
    companions?(files: File[]): Promise<File[]>;
  };
}

/** A tool in use. A drag orbits the camera, and reaches none of these handlers. */
export interface ActiveTool {
  panel: HTMLElement;
  /** Fills the window in place of the 3D view, and handles its own pointer events. */
  view?: HTMLElement;
  pointerMove?(pointer: Pointer): void;
  pointerLeave?(): void;
  click?(pointer: Pointer): UndoClick | void;
  /** They take the place of the viewer's own for the same keys, and are on the help dialog. */
  shortcuts?: Shortcut[];
  dispose?(): void;
}
