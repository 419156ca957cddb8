import type { Shortcut } from '../shortcut.js';
import { find, textElement } from '../widgets/markup.js';
import type { Toolbox } from './toolbox.js';

/**
 * The dialog that lists the active tool's shortcuts, and the global ones that it does not override.
 */
export function mountHelpDialog(
  groups: Record<string, Shortcut[]>,
  toolbox: Toolbox,
): HTMLDialogElement {
  const dialog = find<HTMLDialogElement>(document, '#help');
  const list = (group: string, shortcuts: Shortcut[]): void =>
    find(dialog, `dl.${group}`).replaceChildren(...shortcuts.flatMap(entryFor));

  find(document, '#help-button').onclick = () => {
    const own = toolbox.active?.shortcuts ?? [];
    const taken = own.flatMap(({ keys }) => keys);
    const isLeft = (one: Shortcut): boolean => !taken.includes(one.keys[0]) && toolbox.allows(one);
    for (const [group, shortcuts] of Object.entries(groups)) list(group, shortcuts.filter(isLeft));
    list('active', own);
    find(dialog, 'h3.active').textContent = `In ${toolbox.chosen.name}`;
    dialog.showModal();
  };
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  return dialog;
}

function entryFor({ keys, description }: Shortcut): HTMLElement[] {
  const term = document.createElement('dt');
  term.append(...keys.map((key) => textElement('kbd', key)));
  return [term, textElement('dd', description)];
}
