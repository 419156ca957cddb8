import type { BuildOptions } from '../../index.js';
import { STRIDES, type DrawMode, type DrawRange } from '../geometry-primitives.js';

/** Other options of three-mesh-bvh, such as `strategy` and `indirect`, are ignored. */
export interface BoundsTreeOptions extends BuildOptions {
  /**
   * How the geometry is drawn, which a geometry does not know by itself. The classes of
   * three-mesh-bvh, such as `PointsBVH`, are understood too.
   * @defaultValue 'triangles'
   */
  type?: DrawMode | { prototype: object };
  /**
   * The indices or vertices that the tree covers.
   * @defaultValue The geometry's `drawRange`
   */
  range?: DrawRange | null;
  /**
   * Whether to give the geometry a `boundingBox` if it has none.
   * @defaultValue True for `new MeshBVH`, and false for `computeBoundsTree`
   */
  setBoundingBox?: boolean;
  // With `unknown`, an interface such as three-mesh-bvh's `BVHOptions` would not be assignable.
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  [ignored: string]: any;
}

/**
 * A bundler renames three-mesh-bvh's classes, so each is recognised by the `primitiveStride` values
 * along its prototype chain.
 */
const MODES_BY_STRIDES: Record<string, DrawMode | undefined> = {
  '3': 'triangles',
  '2': 'segments',
  '1': 'points',
  '1,2': 'loop',
  '1,1,2': 'strip',
};

function stridesOf(prototype: { primitiveStride?: number } | undefined): number[] {
  const stride = prototype?.primitiveStride;
  return stride ? [stride, ...stridesOf(Object.getPrototypeOf(prototype) as object)] : [];
}

export function readMode(type: BoundsTreeOptions['type'] = 'triangles'): DrawMode {
  if (typeof type === 'string' && Object.hasOwn(STRIDES, type)) return type;
  const strides = stridesOf((type as { prototype?: object } | null)?.prototype);
  // A subclass of one of those classes adds its own stride in front.
  const mode = strides.map((_, from) => MODES_BY_STRIDES[strides.slice(from).join()]).find(Boolean);
  if (mode) return mode;
  throw new TypeError("type must be 'triangles', 'segments', 'strip', 'loop' or 'points'");
}

export function readRange(range: BoundsTreeOptions['range']): DrawRange | null {
  if (range === undefined || range === null) return null;
  const { start, count } = range;
  if (Number.isInteger(start) && count >= 0) return { start, count };
  throw new TypeError('range must be { start, count }, counted in indices or else in vertices');
}
