import { formatNumber } from '../../text/format-number.js';
import { find, textElement } from './markup.js';

export interface LegendScale {
  title: string;
  /** CSS colours, evenly spaced from `min` to `max`. */
  colours: string[];
  min: number;
  max: number;
  format?: (value: number) => string;
  /** The ends whose colour also stands for the values beyond them. They are marked ≤ and ≥. */
  clamps?: { min: boolean; max: boolean };
}

const TICKS = [0, 0.25, 0.5, 0.75, 1];
/** With a longer label than this, there is room for only every other one. */
const MAX_CHARACTERS = 6;

/** The key to a colour map. It is hidden whenever the user changes tool. */
export class Legend {
  constructor(readonly element: HTMLElement) {}

  show(scale: LegendScale): void {
    const { title, colours, min, max, clamps, format = (at) => formatNumber(at, 3) } = scale;
    const texts = TICKS.map((tick) => format(min + tick * (max - min)));
    if (clamps?.min) texts[0] = `≤ ${texts[0]}`;
    if (clamps?.max) texts[TICKS.length - 1] = `≥ ${texts[TICKS.length - 1]}`;
    const isCrowded = texts.some(({ length }) => length > MAX_CHARACTERS);
    const labels = texts.map((text, at) => textElement('span', isCrowded && at % 2 ? '' : text));
    find(this.element, 'figcaption').textContent = title;
    find(this.element, '.ticks').replaceChildren(...labels);
    this.element.style.setProperty('--colours', colours.join());
    this.element.hidden = false;
  }

  hide(): void {
    this.element.hidden = true;
  }
}
