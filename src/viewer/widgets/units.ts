import { Emitter } from '../emitter.js';
import { decimalsFor, formatNumber, formatVector } from '../../text/format-number.js';

/** Writes measurements for people. The unit is a label: no number is ever converted. */
export class Units extends Emitter<'change'> {
  /** Empty when the unit is unknown. */
  label = '';
  /**
   * The decimals shown for a coordinate. They depend on the model's size and not on its position,
   * so a model far from zero keeps its detail.
   */
  decimals = decimalsFor(1);

  setLabel(label: string): void {
    this.label = label;
    this.emit('change');
  }

  setModelSize(size: number): void {
    this.decimals = decimalsFor(size);
    this.emit('change');
  }

  length(value: number, digits?: number): string {
    return this.labelled(formatNumber(value, digits));
  }

  area(value: number): string {
    return this.labelled(formatNumber(value), '²');
  }

  volume(value: number): string {
    return this.labelled(formatNumber(value), '³');
  }

  /** The sides of a box. */
  size(sides: number[]): string {
    return this.labelled(sides.map((side) => formatNumber(side, 4)).join(' × '));
  }

  point(point: ArrayLike<number>): string {
    return formatVector(point, this.decimals);
  }

  private labelled(text: string, power = ''): string {
    return this.label ? `${text} ${this.label}${power}` : text;
  }
}
