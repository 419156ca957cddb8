import type { AabbTree, Box, SceneTree, Vec3 } from 'boxwood-bvh';
import { Color } from 'three';
import { sampleScale, type ColourScale } from '../colour-scale.js';
import { UNMEASURED } from '../field-scales.js';

/** What a view shows. Colours are sRGB, as 0xRRGGBB. */
export interface Drawing {
  /** What an overview frames. */
  bounds: Box;
  /** The first is the one that places lie on. */
  surfaces: Surface[];
  clouds: Cloud[];
  strokes: Strokes[];
}

export interface Surface {
  tree: AabbTree | SceneTree;
  /** The hit's three barycentric weights start at `at`. */
  colourOf: (id: number, barycentrics: Float64Array, at: number) => number;
  /** It hides another surface only if it is nearer by more than this. */
  depthOffset?: number;
  /** The surfaces before it in the list show through it. */
  isTranslucent?: boolean;
  /** How a cutaway fills the solid. `winding` is -1 if its faces are wound inward. */
  cap?: { colour: number; winding: number };
}

export interface Cloud {
  points: ArrayLike<number>;
  colourOf: (point: number) => number;
  /** How far a point lies under the surface. It is drawn all the same. */
  depthUnder?: (point: number) => number;
  /** Points whose depths differ by less than this lie on one surface. */
  noise: number;
}

/** Lines that also show, faintly, through surfaces. */
export interface Strokes {
  /** Two for each line. */
  ends: Vec3[];
  colour: number;
}

export const PLAIN = '#d5d9dc';
export const OVERLAP = '#e5382f';

const PALETTE_SIZE = 256;

export const toHex = (colour: string): number => new Color(colour).getHex();

/** `colourAt`, fast enough for every pixel. */
export function paletteOf(scale: ColourScale): (value: number) => number {
  const { min, max, alarm, ramp } = scale;
  const withoutAlarm = { ...scale, alarm: alarm && { ...alarm, colour: ramp[0] } };
  const colours = sampleScale(withoutAlarm, PALETTE_SIZE).map((colour) => colour.getHex());
  const [alarming, unmeasured] = [alarm?.colour ?? ramp[0], UNMEASURED].map(toHex);
  return (value) => {
    if (!Number.isFinite(value)) return unmeasured;
    if (alarm && value < alarm.limit) return alarming;
    const step = Math.floor(((value - min) / (max - min)) * PALETTE_SIZE);
    return colours[Math.min(Math.max(step, 0), PALETTE_SIZE - 1)];
  };
}

/** A model in one colour. Rays miss its points and lines, so those are listed. */
export function plainDrawing(tree: SceneTree, colour: string): Drawing {
  const [hex, dark] = [colour, UNMEASURED].map(toHex);
  const points: number[] = [];
  const ends: Vec3[] = [];
  for (const { tree: own, firstId, visible, removed } of tree.instances) {
    if (!visible || removed || own.size === 0 || own.corners(0).length === 3) continue;
    for (let id = firstId; id < firstId + own.size; id++) {
      const corners = tree.corners(id);
      if (corners.length === 1) points.push(...corners[0]);
      else ends.push(...corners);
    }
  }
  return {
    bounds: tree.bounds()!,
    surfaces: [{ tree, colourOf: () => hex }],
    clouds: [{ points, colourOf: () => dark, noise: 0 }],
    strokes: [{ ends, colour: dark }],
  };
}
