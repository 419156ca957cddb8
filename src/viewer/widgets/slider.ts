import { formatFixed } from './format-number.js';
import { find, fromMarkup } from './markup.js';
import markup from './slider.html?raw';
import { LARGEST_TYPED } from './vector-field.js';

/** A slider with a field beside it, in which any number can be typed, past its ends too. */
export class Slider {
  readonly element = fromMarkup(markup);
  private readonly range = find<HTMLInputElement>(this.element, '[type=range]');
  private readonly field = find<HTMLInputElement>(this.element, '[type=number]');
  private isTyping = false;

  constructor(label: string, onInput: (value: number) => void, least = -LARGEST_TYPED) {
    const { range, field } = this;
    Object.assign(field, { ariaLabel: label, min: least, max: LARGEST_TYPED });
    range.ariaLabel = `${label} slider`;
    range.oninput = () => onInput(range.valueAsNumber);
    field.oninput = () => {
      if (!field.validity.valid) return;
      this.isTyping = true;
      onInput(field.valueAsNumber);
      this.isTyping = false;
    };
  }

  show(value: number, min: number, max: number, decimals: number): void {
    Object.assign(this.range, { min, max, value });
    if (!this.isTyping) this.field.value = formatFixed(value, decimals);
  }
}
