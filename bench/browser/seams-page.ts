import { AabbTree, triangles } from 'boxwood-bvh';
import { GpuQueries } from 'boxwood-bvh/webgl';
import { WebGLRenderer } from 'three';
import { seamCases } from './seam-rays.js';

export interface Leaks {
  rays: number;
  cpu: number;
  gpu: number;
}

export function countLeaks(): Leaks {
  const renderer = new WebGLRenderer();
  const misses = ({ ids }: { ids: Int32Array }): number => ids.filter((id) => id < 0).length;
  const leaks = { rays: 0, cpu: 0, gpu: 0 };
  for (const { geometry, rays } of seamCases()) {
    const positions = geometry.attributes.position.array;
    const tree = AabbTree.build(triangles({ positions, indices: geometry.index!.array }));
    leaks.rays += rays.length / 6;
    leaks.cpu += misses(tree.castRays(rays));
    leaks.gpu += misses(new GpuQueries(renderer, tree).castRays(rays));
  }
  return leaks;
}
