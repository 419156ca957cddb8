import { textElement } from './markup.js';

export type ReadoutRow = [label: string, text: string];

/** A table of labelled values. */
export class Readout {
  readonly element = document.createElement('dl');

  constructor(parent?: Element) {
    this.element.className = 'readout';
    parent?.append(this.element);
  }

  /** Replaces the rows. A row that is `false` is left out. */
  show(rows: (ReadoutRow | false)[]): void {
    const cells = rows
      .filter((row) => row !== false)
      .flatMap(([label, text]) => [textElement('dt', label), textElement('dd', text)]);
    this.element.replaceChildren(...cells);
  }

  clear(): void {
    this.show([]);
  }
}
