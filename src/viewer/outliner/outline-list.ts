import type { Object3D } from 'three';
import { find, fromTemplate } from '../widgets/markup.js';
import { isShown, toggleShown } from '../workspace/visibility.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Outline, OutlineRow } from './outline.js';

/** In CSS pixels, for a finger or a mouse. */
const ROW_HEIGHT = matchMedia('(pointer: coarse)').matches ? 36 : 28;

/** An outline as an ARIA tree. Only the visible rows are elements, so any number is fine. */
export class OutlineList {
  private readonly rowContainer: HTMLElement;

  constructor(
    private readonly element: HTMLElement,
    private readonly outline: Outline,
    private readonly workspace: Workspace,
    private readonly frame: (node: Object3D) => void,
  ) {
    this.rowContainer = find(element, '.rows');
    element.style.setProperty('--row-height', `${ROW_HEIGHT}px`);
    element.onscroll = () => this.draw();
    element.onclick = (event) => this.onClick(event);
    element.onkeydown = (event) => this.onKey(event);
    new ResizeObserver(() => this.draw()).observe(element);
  }

  draw(): void {
    const { element, rowContainer, outline } = this;
    rowContainer.style.height = `${outline.rows.length * ROW_HEIGHT}px`;
    const first = Math.floor(element.scrollTop / ROW_HEIGHT);
    const rows = outline.rows.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT));
    rowContainer.replaceChildren(...rows.map((row, at) => this.rowElement(row, first + at)));
    element.ariaActiveDescendantElement = rowContainer.querySelector('[aria-selected=true]');
  }

  /** Expands and scrolls just enough to show `node`. */
  reveal(node: Object3D): void {
    this.outline.reveal(node);
    this.draw();
    const top = this.outline.placeOf(node) * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.element;
    if (top < 0) return;
    this.element.scrollTop = Math.min(Math.max(scrollTop, top + ROW_HEIGHT - clientHeight), top);
  }

  private rowElement({ node, name, level, isExpanded }: OutlineRow, place: number): HTMLElement {
    const row = fromTemplate(find(document, '#outline-row-template'));
    find(row, '.name').textContent = row.ariaLabel = row.title = name;
    find(row, '.eye').ariaLabel = `${isShown(node) ? 'Hide' : 'Show'} ${name}`;
    row.ariaDescription = isShown(node) ? null : 'Hidden';
    row.classList.toggle('concealed', !isShown(node));
    row.dataset.place = String(place);
    row.ariaLevel = String(level);
    row.ariaExpanded = isExpanded === undefined ? null : String(isExpanded);
    row.ariaSelected = String(node === this.workspace.selection);
    row.style.setProperty('--place', String(place));
    row.style.setProperty('--level', String(level));
    return row;
  }

  private onClick(event: MouseEvent): void {
    const target = event.target as Element;
    const row =
      this.outline.rows[Number(target.closest<HTMLElement>('[data-place]')?.dataset.place)];
    if (!row) return;
    this.element.focus();
    if (target.closest('.eye')) toggleShown(this.workspace, row.node);
    else if (target.closest('.twisty')) this.fold(row, !row.isExpanded);
    // The first click replaces the row's element, after which no dblclick event would come.
    else if (event.detail === 2) this.frame(row.node);
    else this.workspace.select(row.node);
  }

  private onKey(event: KeyboardEvent): void {
    const { rows } = this.outline;
    const place = this.outline.placeOf(this.workspace.selection);
    const row = rows[place] as OutlineRow | undefined;
    const goTo = (next: number): void => rows[next] && this.workspace.select(rows[next].node);
    const actions: Record<string, (() => void) | undefined> = {
      ArrowDown: () => goTo(place + 1),
      ArrowUp: () => goTo(place - 1),
      Home: () => goTo(0),
      End: () => goTo(rows.length - 1),
      ArrowRight: () => (row?.isExpanded === false ? this.fold(row, true) : goTo(place + 1)),
      ArrowLeft: () =>
        row?.isExpanded
          ? this.fold(row, false)
          : goTo(this.outline.placeOf(row?.node.parent ?? null)),
      Enter: () => row && this.frame(row.node),
      ' ': () => row && toggleShown(this.workspace, row.node),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  private fold({ node }: OutlineRow, isExpanded: boolean): void {
    this.outline.setExpanded(node, isExpanded);
    this.draw();
  }
}
