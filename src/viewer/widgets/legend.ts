import { formatNumber } from './format-number.js';
import { find, textElement } from './markup.js';

export interface LegendScale {
  title: string;
  /** CSS colours, evenly spaced from `min` to `max`. */
  colours: string[];
  min: number;
  max: number;
  format?: (value: number) => string;
}

const TICKS = [0, 0.25, 0.5, 0.75, 1];
/** With a longer label than this, there is room for only every other one. */
const MOST_CHARACTERS = 6;

/** The key to a colour map. It is hidden whenever the user changes tool. */
export class Legend {
  constructor(readonly element: HTMLElement) {}

  show({ title, colours, min, max, format = (at) => formatNumber(at, 3) }: LegendScale): void {
    const texts = TICKS.map((tick) => format(min + tick * (max - min)));
    const isCrowded = texts.some(({ length }) => length > MOST_CHARACTERS);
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
