import { DoubleSide, MeshStandardMaterial } from 'three';

/** In pixels: a size in the model's units would suit one model only. */
export const POINT_SIZE = 3;

/** For a surface that has no material in its file: light grey and nearly matt. */
export function defaultMaterial(): MeshStandardMaterial {
  return new MeshStandardMaterial({ color: 0xc4c4c4, roughness: 0.6, side: DoubleSide });
}
