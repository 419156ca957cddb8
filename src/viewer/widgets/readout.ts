import { textElement } from './markup.js';

/** A row that is `false` is left out, so that it can be written as `condition && row`. */
export type ReadoutRow = [label: string, text: string] | false;

/** A table of labelled values. */
export class Readout {
  readonly element = document.createElement('dl');

  constructor(parent?: Element) {
    this.element.className = 'readout';
    parent?.append(this.element);
  }

  /** Replaces the rows. */
  show(rows: ReadoutRow[]): void {
    const cells = rows
      .filter((row) => row !== false)
      .flatMap(([label, text]) => [textElement('dt', label), textElement('dd', text)]);
    this.element.replaceChildren(...cells);
  }
}
