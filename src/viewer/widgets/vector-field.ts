import markup from './vector-field.html?raw';
import type { Vec3 } from 'boxwood-bvh';
import { formatFixed } from '../../text/format-number.js';
import { fromMarkup } from './markup.js';
import { NumberField } from './number-field.js';

/** Three inputs for typed coordinates. One that holds no usable number is marked and ignored. */
export class VectorField {
  readonly element = fromMarkup(markup);
  private readonly fields: NumberField[];
  /** The inputs show it rounded, and typing in one must not round the others. */
  private value: Vec3 = [0, 0, 0];
  private isTyping = false;

  constructor(label: string, onInput: (value: Vec3) => void) {
    this.element.ariaLabel = label;
    const typeIn = (axis: number, coordinate: number): void => {
      this.isTyping = true;
      this.value = this.value.with(axis, coordinate) as Vec3;
      onInput(this.value);
      this.isTyping = false;
    };
    this.fields = Array.from(
      this.element.querySelectorAll('input'),
      (input, axis) => new NumberField(input, (coordinate) => typeIn(axis, coordinate)),
    );
  }

  show(value: Vec3, decimals: number): void {
    // What is being typed stays. Other angles may give the same turn, and must not take its place.
    if (this.isTyping) return;
    this.value = value;
    const texts = value.map((coordinate) => formatFixed(coordinate, decimals));
    this.fields.forEach((field, axis) => field.show(texts[axis]));
    this.element.classList.toggle('long', texts.join('').length > 28);
  }
}
