import closestPoint from '../../shaders/tree/closest-point.wgsl?raw';
import layout from '../../shaders/tree/layout.wgsl?raw';
import nearestFirst from '../../shaders/tree/nearest-first.wgsl?raw';
import rayCast from '../../shaders/tree/ray-cast.wgsl?raw';
import { layoutRows, linkConstants } from '../gpu/layout-constants.js';

/** The WGSL expressions through which one shader reaches a tree. */
export interface TreeBindings {
  nodes: string;
  triangles: string;
  radius: string;
  /** The origin of the packed coordinates, in those that queries take and give. */
  packedOrigin: string;
  /** Only a scene has these three. */
  topNodes?: string;
  placements?: string;
  topLink?: string;
  /** A `bool` that may use `key`, `distance`, `barycentric` and `isFront`. */
  accepts?: string;
}

/** Gives the library's names in `code` the number of one of a shader's trees. */
export const numberNames = (code: string, copy: number): string =>
  code.replace(/\b(bvh(?=[A-Z])|BVH(?=_))/g, `$&${copy}`);

function constants(isScene: boolean, stackSize: number): string[] {
  const values = { ...layoutRows(), ...linkConstants(), BVH_STACK_CAPACITY: stackSize };
  return Object.entries<number | number[]>(values)
    .map(([name, value]) =>
      Array.isArray(value) ? `${name} = vec3u(${value.join(', ')})` : `${name} = ${value}u`,
    )
    .concat(`BVH_SCENE = ${isScene}`)
    .map((constant) => `const ${constant};`);
}

/** All the queries, for one tree. A compiler drops the functions that a shader does not call. */
export function treeWgsl(bindings: TreeBindings, stackSize: number, copy: number): string {
  const { nodes, triangles, radius, packedOrigin, topNodes, placements, topLink, accepts } =
    bindings;
  const define = (signature: string, result: string): string =>
    `fn ${numberNames(signature, copy)} { return ${result}; }`;
  // The rows that a lone tree lacks read as zero, which is the right instance, first id and depth.
  const reader = (name: string, buffer?: string): string =>
    define(`${name}(at: u32) -> vec4u`, buffer ? `${buffer}[at]` : 'vec4u()');
  const declarations = constants(placements !== undefined, stackSize);
  return [
    reader('bvhNodes', nodes),
    reader('bvhTriangles', triangles),
    reader('bvhTopNodes', topNodes),
    reader('bvhPlacements', placements),
    define('bvhRadius() -> f32', radius),
    define('bvhPackedOrigin() -> vec3f', packedOrigin),
    define('bvhTopLink() -> u32', topLink ?? '0u'),
    define(
      'bvhAccepts(key: vec2u, distance: f32, barycentric: vec3f, isFront: bool) -> bool',
      accepts ?? 'true',
    ),
    numberNames([...declarations, layout, nearestFirst, rayCast, closestPoint].join('\n'), copy),
  ].join('\n');
}
