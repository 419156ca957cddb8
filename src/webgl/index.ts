export type { GpuClosestPoints, GpuHits, GpuQueryOptions } from '../gpu/query-batch.js';
export { shaderError } from './driver-checks.js';
export { GpuQueries } from './gpu-queries.js';
export type { StillOptions } from './path-tracer/accumulate-still.js';
export {
  PathTracer,
  type PathTracerOptions,
  type PictureOptions,
} from './path-tracer/path-tracer.js';
export type { PathTracerSettings } from './path-tracer/settings.js';
export { studioEnvironment } from './path-tracer/studio-environment.js';
export { TraversalHeatmap, type HeatMetric, type HeatScale } from './traversal-heatmap.js';
export { closestPointGlsl, rayCastGlsl } from './tree-glsl.js';
export { TreeTextures } from './tree-textures.js';
export type { CutPlane, ViewCamera } from './view-uniforms.js';
