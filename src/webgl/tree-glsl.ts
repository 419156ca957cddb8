import closestPoint from '../../shaders/tree/closest-point.glsl?raw';
import layout from '../../shaders/tree/layout.glsl?raw';
import nearestFirst from '../../shaders/tree/nearest-first.glsl?raw';
import rayCast from '../../shaders/tree/ray-cast.glsl?raw';

/** GLSL for `bvhFirstHit` and `bvhAnyHit`. Its material needs `TreeTextures.attach`. */
export const rayCastGlsl: string = layout + nearestFirst + rayCast;

/** GLSL for `bvhClosestPoint`. Its material needs `TreeTextures.attach`. */
export const closestPointGlsl: string = layout + nearestFirst + closestPoint;
