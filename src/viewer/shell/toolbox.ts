import type { Shortcut } from '../shortcut.js';
import { MIDDLE, watchPointer } from '../stage/pointer.js';
import type { ActiveTool, Mode, Tool } from '../tools/tool.js';
import type { Viewer } from '../viewer.js';
import { watchCrosshair } from '../widgets/crosshair.js';
import { find, textElement } from '../widgets/markup.js';
import { orbitAbout } from '../workspace/pick-at.js';
import { TabList } from './tab-list.js';

/** Shows the tabs, the tool bar and the active tool's panel, and passes input to that tool. */
export class Toolbox {
  active: ActiveTool | null = null;
  chosen: Tool;
  private activation = new AbortController();
  private readonly lastOfMode = new Map<Mode, Tool>();
  private readonly buttons = new Map<Tool, HTMLButtonElement>();
  private readonly tabs: TabList<Mode>;

  constructor(
    private readonly viewer: Viewer,
    readonly tools: Tool[],
  ) {
    for (const tool of tools) {
      if (!this.lastOfMode.has(tool.mode)) this.lastOfMode.set(tool.mode, tool);
      this.buttons.set(tool, this.buttonFor(tool));
    }
    find(document, '#tool-bar').append(...this.buttons.values());
    this.tabs = new TabList([...this.lastOfMode.keys()], (mode) =>
      this.choose(this.lastOfMode.get(mode)!),
    );
    this.chosen = tools[0];
    this.choose(this.chosen);
    viewer.workspace.on('models', () => this.choose(this.chosen));
    this.passInput();
  }

  choose(tool: Tool): void {
    if (tool === this.chosen && this.active) return;
    this.deactivate();
    this.chosen = tool;
    this.lastOfMode.set(tool.mode, tool);
    this.tabs.select(tool.mode);
    find(document, '#tool-panel').scrollTop = 0;
    const siblings = this.tools.filter(({ mode }) => mode === tool.mode);
    find(document, '#tool-bar').hidden = siblings.length < 2;
    for (const [other, button] of this.buttons) {
      button.hidden = !siblings.includes(other);
      button.ariaPressed = String(other === tool);
    }
    if (this.viewer.workspace.models.length > 0) this.activate();
  }

  /** The 3D view, or the one that the tool shows in its place. */
  focusView(): void {
    (this.active?.view ?? this.viewer.stage.canvas).focus();
  }

  allows({ needs3d }: Shortcut): boolean {
    return !(needs3d && this.active?.view);
  }

  private passInput(): void {
    const { stage } = this.viewer;
    const leave = (): void => this.active?.pointerLeave?.();
    watchPointer(stage.canvas, {
      move: (pointer) => this.active?.pointerMove?.(pointer),
      click: (pointer) => this.active?.click?.(pointer),
      doubleClick: (pointer) => orbitAbout(this.viewer, pointer),
      leave,
    });
    const followView = watchCrosshair(stage.canvas, {
      move: () => this.active?.pointerMove?.(MIDDLE),
      click: () => this.active?.click?.(MIDDLE),
      leave,
    });
    stage.on('camera', followView);
  }

  private activate(): void {
    this.activation = new AbortController();
    try {
      this.active = this.chosen.activate(this.activation.signal, this.viewer);
    } catch (error) {
      this.deactivate();
      return this.viewer.messages.error(error);
    }
    find(document, '#tool-body').append(this.active.panel);
    if (this.active.view) find(document, '#tool-view').append(this.active.view);
  }

  private deactivate(): void {
    this.activation.abort();
    this.active?.dispose?.();
    this.active = null;
    this.viewer.legend.hide();
    find(document, '#tool-body').replaceChildren();
    find(document, '#tool-view').replaceChildren();
  }

  private buttonFor(tool: Tool): HTMLButtonElement {
    const button = textElement('button', tool.name);
    button.title = `${tool.name} (${tool.key})`;
    button.ariaKeyShortcuts = tool.key;
    button.onclick = () => this.choose(tool);
    return button;
  }
}
