import type { Shortcut } from '../shortcut.js';
import { find, textElement } from '../widgets/markup.js';
import type { Toolbox } from './toolbox.js';

/** The dialog that lists the keys as they are now: the active tool's, and those that it leaves. */
export function mountHelpSheet(
  groups: Record<string, Shortcut[]>,
  toolbox: Toolbox,
): HTMLDialogElement {
  const sheet = find<HTMLDialogElement>(document, '#help');
  const list = (group: string, shortcuts: Shortcut[]): void =>
    find(sheet, `dl.${group}`).replaceChildren(...shortcuts.flatMap(entryFor));

  find(document, '#help-button').onclick = () => {
    const own = toolbox.active?.shortcuts ?? [];
    const taken = own.flatMap(({ keys }) => keys);
    const isLeft = (one: Shortcut): boolean => !taken.includes(one.keys[0]) && toolbox.allows(one);
    for (const [group, shortcuts] of Object.entries(groups)) list(group, shortcuts.filter(isLeft));
    list('active', own);
    find(sheet, 'h3.active').textContent = `In ${toolbox.chosen.name}`;
    sheet.showModal();
  };
  sheet.onclick = (event) => event.target === sheet && sheet.close();
  return sheet;
}

function entryFor({ keys, description }: Shortcut): HTMLElement[] {
  const term = document.createElement('dt');
  term.append(...keys.map((key) => textElement('kbd', key)));
  return [term, textElement('dd', description)];
}
