import type { Vec2 } from '../rect.js';

/**
 * A piece of the vector layer, in CSS pixels. The canvas and SVG are drawn from the same figures.
 */
export type Figure = PathFigure | DiscFigure | TextFigure;

export interface Paint {
  fill?: string;
  stroke?: string;
  /** The width of the stroke. @defaultValue 1 */
  width?: number;
  /** The opacity of the fill. @defaultValue 1 */
  opacity?: number;
}

/** One or more polylines, filled by the even-odd rule. */
export interface PathFigure extends Paint {
  type: 'path';
  lines: Vec2[][];
  closed?: boolean;
}

export interface DiscFigure extends Paint {
  type: 'disc';
  center: Vec2;
  radius: number;
}

/** One line of text. */
export interface TextFigure {
  type: 'text';
  text: string;
  /** The middle of its baseline. */
  at: Vec2;
  fill: string;
}

export const FONT = '500 12px Inter, system-ui, sans-serif';
