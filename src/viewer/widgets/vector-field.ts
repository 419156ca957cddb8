import type { Vec3 } from 'boxwood-bvh';
import { formatFixed } from './format-number.js';
import { fromMarkup } from './markup.js';
import markup from './vector-field.html?raw';

/** Keeps a typed point, and its square, well inside what queries and the GPU accept. */
export const LARGEST_TYPED = 1e18;

/** Three inputs for typed coordinates. One that holds no usable number is marked and ignored. */
export class VectorField {
  readonly element = fromMarkup(markup);
  private readonly inputs = Array.from(this.element.querySelectorAll('input'));
  /** The inputs show it rounded, and typing in one must not round the others. */
  private value: Vec3 = [0, 0, 0];
  private isTyping = false;

  constructor(label: string, onInput: (value: Vec3) => void) {
    this.element.ariaLabel = label;
    this.inputs.forEach((input, axis) => {
      Object.assign(input, { min: -LARGEST_TYPED, max: LARGEST_TYPED });
      input.oninput = () => {
        if (!input.validity.valid) return;
        this.isTyping = true;
        this.value = this.value.with(axis, input.valueAsNumber) as Vec3;
        onInput(this.value);
        this.isTyping = false;
      };
    });
  }

  show(value: Vec3, decimals: number): void {
    this.value = value;
    if (this.isTyping) return;
    const texts = value.map((coordinate) => formatFixed(coordinate, decimals));
    this.inputs.forEach((input, axis) => (input.value = texts[axis]));
    this.element.classList.toggle('long', texts.join('').length > 28);
  }
}
