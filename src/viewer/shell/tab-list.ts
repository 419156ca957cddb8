import { find, textElement } from '../widgets/markup.js';

/** The page's ARIA tabs. They share one panel, and arrow keys move between them. */
export class TabList<Name extends string> {
  private readonly tabs: HTMLButtonElement[];

  constructor(
    private readonly names: Name[],
    onChoose: (name: Name) => void,
  ) {
    this.tabs = names.map((name, place) => {
      const tab = Object.assign(textElement('button', name), { role: 'tab', id: `tab-${place}` });
      tab.setAttribute('aria-controls', 'tool-panel');
      tab.onclick = () => onChoose(name);
      tab.onkeydown = (event) => this.onKey(event, place);
      return tab;
    });
    find(document, '[role=tablist]').append(...this.tabs);
  }

  select(name: Name): void {
    const selected = this.tabs[this.names.indexOf(name)];
    for (const tab of this.tabs) {
      tab.ariaSelected = String(tab === selected);
      tab.tabIndex = tab === selected ? 0 : -1;
    }
    find(document, '#tool-panel').setAttribute('aria-labelledby', selected.id);
  }

  private onKey(event: KeyboardEvent, place: number): void {
    const count = this.tabs.length;
    const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: count - 1 }[
      event.key
    ];
    if (next === undefined) return;
    event.preventDefault();
    const tab = this.tabs[(next + count) % count];
    tab.focus();
    tab.click();
  }
}
