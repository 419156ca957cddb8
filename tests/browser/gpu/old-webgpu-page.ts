import { TreeBuffers } from 'boxwood-bvh/webgpu';
import { PlaneGeometry, WebGPURenderer } from 'three/webgpu';
import { treeOf } from './shapes.js';

export function useWebGpu() {
  return new TreeBuffers(new WebGPURenderer(), treeOf(new PlaneGeometry()));
}
