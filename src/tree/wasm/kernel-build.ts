import type { Vec3 } from '../../geometry/vector.js';
import { BuildInstance, type KernelMesh } from '../../kernel/build-instance.js';
import type { SahInput } from '../build/sah-input.js';
import type { TreeData } from '../data/tree-data.js';
import { checkMesh, cornerCountOf, type MeshPrimitives } from '../primitives/mesh-primitives.js';

export function kernelMeshOf(mesh: MeshPrimitives, origin: Vec3): KernelMesh {
  const { positions, indices, dimensions, count } = mesh;
  const check = (): void => checkMesh(mesh);
  return { positions, indices, dimensions, count, origin, cornerCount: cornerCountOf(mesh), check };
}

/** Builds by the surface-area heuristic. The boxes fit the mesh as it is rounded to float32. */
export function buildInKernel(
  { mesh, origin }: SahInput,
  onPlaced: (count: number) => void,
): Pick<TreeData, 'links' | 'order'> {
  return BuildInstance.get().build(kernelMeshOf(mesh, origin), onPlaced);
}
