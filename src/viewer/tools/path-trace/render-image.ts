import type { Viewer } from '../../viewer.js';
import { RenderSetup } from './render-setup.js';

export interface ImageRequest {
  width: number;
  height: number;
  samples: number;
}

/** Path traces the current view as the tool is set up to, whichever tool is active. */
export async function renderImage(viewer: Viewer, request: ImageRequest): Promise<Float32Array> {
  if (viewer.workspace.models.length === 0) throw new Error('There is no model to render');
  return RenderSetup.of(viewer).withSnapshot((tracer) => tracer.renderPixels(request));
}
