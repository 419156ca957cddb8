import color from '../../../shaders/color.glsl?raw';
import bsdf from '../../../shaders/path-tracer/bsdf.glsl?raw';
import environment from '../../../shaders/path-tracer/environment.glsl?raw';
import equirect from '../../../shaders/path-tracer/equirect.glsl?raw';
import accumulate from '../../../shaders/path-tracer/accumulate.glsl?raw';
import lights from '../../../shaders/path-tracer/lights.glsl?raw';
import material from '../../../shaders/path-tracer/material.glsl?raw';
import microfacets from '../../../shaders/path-tracer/microfacets.glsl?raw';
import path from '../../../shaders/path-tracer/path.glsl?raw';
import sampler from '../../../shaders/path-tracer/sampler.glsl?raw';
import surface from '../../../shaders/path-tracer/surface.glsl?raw';
import visibility from '../../../shaders/path-tracer/visibility.glsl?raw';
import view from '../../../shaders/view.glsl?raw';
import { rayCastGlsl } from '../tree-glsl.js';

/** The tracer's fragment shader. Each file uses only those before it. */
export function pathGlsl(): string {
  return [
    rayCastGlsl,
    view,
    color,
    sampler,
    material,
    surface,
    microfacets,
    bsdf,
    equirect,
    environment,
    lights,
    visibility,
    path,
    accumulate,
  ].join('\n');
}
