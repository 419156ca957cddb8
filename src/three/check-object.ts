// These checks read flags such as `isObject3D`, because `instanceof` fails if a page holds two
// copies of three.js.

import type { BufferGeometry, Object3D } from 'three';
import { isDrawable } from './drawn-attribute.js';

/** Throws unless a caller's argument is an object of a scene. */
export function checkObject(value: unknown): void {
  if ((value as Partial<Object3D> | null | undefined)?.isObject3D) return;
  throw wrongArgument('an Object3D, such as a Mesh or a Scene', value);
}

/** Throws unless a caller's argument is an object that draws a geometry. */
export function checkDrawable(value: unknown): void {
  if (typeof value === 'object' && value !== null && isDrawable(value)) return;
  throw wrongArgument('a Mesh, a Line or Points', value);
}

export function checkGeometry(value: unknown, expected: string): void {
  if (!(value as Partial<BufferGeometry> | null | undefined)?.isBufferGeometry)
    throw wrongArgument(expected, value);
}

export function wrongArgument(expected: string, value: unknown): TypeError {
  return new TypeError(`Expected ${expected}, but got ${describe(value)}`);
}

function describe(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  if (Array.isArray(value)) return 'an array';
  const { isBufferGeometry, isObject3D, type } = value as Partial<BufferGeometry & Object3D>;
  if (isBufferGeometry) return 'a geometry: give the object that draws it';
  return isObject3D ? `an object of the type ${type}` : `a value of the type ${typeof value}`;
}
