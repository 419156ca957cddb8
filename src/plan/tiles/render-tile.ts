import type { AnyTree } from '../../analysis/any-tree.js';
import type { Vec3 } from '../../geometry/vector.js';
import { PLAN_COLOURS, type Shading } from '../drawing/palette.js';
import { Projection, type ViewName } from '../projection.js';
import { findEdges } from './find-edges.js';
import { HeightField, FIELD_SIZE } from './height-field.js';
import { rasterizeLinesAndPoints } from './lines-and-points.js';
import { TILE_BYTES, TILE_SIZE, type TileAddress } from './tile-address.js';

/** All that a tile depends on, but for the tree. Plain data, so it crosses to workers. */
export interface TileStyle {
  view: ViewName;
  up: 'y' | 'z';
  shading: Shading;
  /** Rays start at this height: at the cut, or above the model. */
  ceiling: number;
  /** The heights at the two ends of the colour ramp. */
  range: [low: number, high: number];
}

/** Light comes from the top left, as on maps, and from 45° above the horizon. */
const LIGHT = { right: -0.5, down: -0.5, toward: Math.SQRT1_2 };
/** How much the light changes a colour. Level ground keeps its own. */
const CONTRAST = 0.5;
const EDGE_OPACITY = 0.9;
/**
 * Points and lines cannot be lit, so they are darkened instead: this much at the lowest and at the
 * highest.
 */
const LINE_OPACITY = { relief: [0.3, 1], height: [0.15, 0.15] };

function channelsOf(colour: string): Vec3 {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)) as Vec3;
}

/** The opaque RGBA pixels of a tile, top row first. Needs no DOM. */
export function renderTile(
  tree: AnyTree,
  tile: TileAddress,
  { view, up, shading, ceiling, range: [low, high] }: TileStyle,
): Uint8ClampedArray<ArrayBuffer> {
  const field = new HeightField(tree, new Projection(view, up), ceiling, tile);
  const edges = findEdges(field);
  const lineHeights = rasterizeLinesAndPoints(field);
  const [background, foreground] = [PLAN_COLOURS.background, PLAN_COLOURS.foreground].map(
    channelsOf,
  );
  const ramp = PLAN_COLOURS.ramps[shading].map(channelsOf);
  const [lowOpacity, highOpacity] = LINE_OPACITY[shading];
  const pixels = new Uint8ClampedArray(TILE_BYTES).fill(255);

  for (let pixel = 0; pixel < TILE_SIZE ** 2; pixel++) {
    const at = (Math.floor(pixel / TILE_SIZE) + 1) * FIELD_SIZE + (pixel % TILE_SIZE) + 1;
    const isLineOrPoint =
      lineHeights[at] > -Infinity && lineHeights[at] >= field.heights[at] - field.pixel;
    const height = isLineOrPoint ? lineHeights[at] : field.heights[at];
    const light = isLineOrPoint ? 1 : lightOn(field.slopesX[at], field.slopesY[at]);

    const share = high > low ? Math.min(Math.max((height - low) / (high - low), 0), 1) : 0.5;
    const opacity = isLineOrPoint ? mix(lowOpacity, highOpacity, share) : EDGE_OPACITY * edges[at];
    const place = share * (ramp.length - 1);
    const stop = Math.min(Math.floor(place), ramp.length - 2);
    for (let channel = 0; channel < 3; channel++) {
      const tint = mix(ramp[stop][channel], ramp[stop + 1][channel], place - stop);
      const ground = height === -Infinity ? background[channel] : tint * light;
      pixels[4 * pixel + channel] = mix(ground, foreground[channel], opacity);
    }
  }
  return pixels;
}

const mix = (from: number, to: number, share: number): number => from + share * (to - from);

function lightOn(slopeX: number, slopeY: number): number {
  const facing = LIGHT.toward - LIGHT.right * slopeX - LIGHT.down * slopeY;
  const cosine = facing / Math.sqrt(1 + slopeX ** 2 + slopeY ** 2) || 0;
  return 1 + CONTRAST * (cosine - LIGHT.toward);
}
