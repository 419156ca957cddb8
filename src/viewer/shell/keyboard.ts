import { keyName } from '../shortcut.js';
import type { Viewer } from '../viewer.js';
import { mountHelpDialog } from './help-dialog.js';
import { shortcutGroups } from './shortcuts.js';
import type { Toolbox } from './toolbox.js';

/** These use the arrow keys, and leave the rest to shortcuts. Other fields use every key. */
const STEPPED = '[type=radio], [type=checkbox], [type=range], [role=tab], [role=tree]';

/** Sends each key to the focused control, to the active tool or to the viewer, in that order. */
export function mountKeyboard(viewer: Viewer, toolbox: Toolbox): void {
  const groups = shortcutGroups(viewer, toolbox);
  const help = mountHelpDialog(groups, toolbox);

  function onKey(event: KeyboardEvent): void {
    if (help.open || event.isComposing) return;
    const target = event.target as Element;
    const isStepped = target.matches(STEPPED);
    const name = keyName(event);
    // A field whose edits go into its tool's undo history passes the undo keys on to the tool.
    const isPassedOn = target.matches(`[data-tool-keys~="${CSS.escape(name)}"]`);
    if (!isStepped && !isPassedOn && target.matches('input, select')) {
      // Escape empties a search first.
      const isSearching = target.matches('[type=search]:not(:placeholder-shown)');
      if (event.key === 'Escape' && !isSearching) toolbox.focusView();
      return;
    }

    if (isStepped && name === 'Arrows') return;
    const { active } = toolbox;
    const shortcuts = [active?.shortcuts ?? [], ...Object.values(groups)].flat();
    const matches = shortcuts.filter((one) => one.keys.includes(name) && toolbox.allows(one));
    // Escape runs every matching shortcut, and keeps its default action of closing a menu.
    if (name === 'Esc') return matches.forEach((shortcut) => shortcut.run(event));
    if (matches.length === 0) return;
    event.preventDefault();
    // After moving the crosshair with the arrows, Enter should click in the view and not press a
    // button.
    if (name === 'Arrows' && (active?.click ?? active?.view)) toolbox.focusView();
    matches[0].run(event);
  }

  // Listen in the capture phase, because lil-gui stops every key that is pressed on one of its
  // controls.
  addEventListener('keydown', onKey, { capture: true });
}
