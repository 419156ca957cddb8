import { formatFixed } from '../../text/format-number.js';
import { find, fromMarkup } from './markup.js';
import { NumberField } from './number-field.js';
import markup from './slider.html?raw';

/** A slider with a field beside it, in which any number can be typed, past its ends too. */
export class Slider {
  readonly element = fromMarkup(markup);
  private readonly range = find<HTMLInputElement>(this.element, '[type=range]');
  private readonly field: NumberField;

  constructor(label: string, onInput: (value: number) => void, least?: number) {
    const { range } = this;
    const input = find<HTMLInputElement>(this.element, '[type=text]');
    input.ariaLabel = label;
    range.ariaLabel = `${label} slider`;
    range.oninput = () => onInput(range.valueAsNumber);
    this.field = new NumberField(input, onInput, least);
  }

  show(value: number, min: number, max: number, decimals: number): void {
    Object.assign(this.range, { min, max, value });
    this.field.show(formatFixed(value, decimals));
  }
}
