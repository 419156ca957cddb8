import type { Row } from '../../report/report.js';
import { textElement } from './markup.js';

/** A row that is `false` is left out, so that it can be written as `condition && row`. */
export type ReadoutRow = Row | false;

/** A table of labelled values. */
export class Readout {
  readonly element = document.createElement('dl');
  /** What is on show, for a report. */
  rows: Row[] = [];

  constructor(parent?: Element) {
    this.element.className = 'readout';
    parent?.append(this.element);
  }

  /** Replaces the rows. */
  show(rows: ReadoutRow[]): void {
    this.rows = rows.filter((row) => row !== false);
    const cells = this.rows.flatMap(([label, text]) => [
      textElement('dt', label),
      textElement('dd', text),
    ]);
    this.element.replaceChildren(...cells);
  }
}
