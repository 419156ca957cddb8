import type { Pointer } from '../stage/pointer.js';
import type { Viewer } from '../viewer.js';

/** A tab. It is shown once a tool names it, and has a tool bar once several do. */
export type Mode = 'Inspect' | 'Heatmap' | 'Path trace' | 'Plan';

/** Called once, at start. What must outlast a visit to the tool lives in this closure. */
export type ToolFactory = (viewer: Viewer) => Tool;

/** One thing that a user does with a model. One tool is active at a time. */
export interface Tool {
  name: string;
  mode: Mode;
  /** The key that selects the tool, in lower case. */
  key: string;
  /** One sentence at the top of the panel that says how to use the tool. */
  hint: string;
  /** Files other than models that the tool takes when they are dropped or opened alone. */
  files?: { extensions: string[]; open(file: File): Promise<void> };
  /**
   * Called only while a model is open. `signal` aborts when the user leaves the tool: pass it to
   * listeners, jobs and whatever else takes one.
   */
  activate(signal: AbortSignal): ActiveTool;
}

/** A tool in use. A drag orbits the camera, and reaches none of these handlers. */
export interface ActiveTool {
  panel: HTMLElement;
  /** Fills the window in place of the 3D view, and handles its own pointer events. */
  view?: HTMLElement;
  pointerMove?(pointer: Pointer): void;
  pointerLeave?(): void;
  click?(pointer: Pointer): void;
  /** A key pressed outside a form field. Return true to keep it from the viewer's shortcuts. */
  keyDown?(event: KeyboardEvent): boolean;
  dispose?(): void;
}
