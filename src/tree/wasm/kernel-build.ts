import { emptyBox, growBox, type Box } from '../../geometry/box.js';
import type { Vec3 } from '../../geometry/vector.js';
import { BuildInstance, type KernelMesh } from '../../kernel/build-instance.js';
import { originFor } from '../build/fit-boxes.js';
import type { TreeData } from '../data/tree-data.js';
import { readCustomBox, type CustomPrimitives } from '../primitives/custom-primitives.js';
import {
  checkMesh,
  cornerCountOf,
  segments,
  type MeshPrimitives,
} from '../primitives/mesh-primitives.js';
import { isFloat32, readBox, type Primitives } from '../primitives/primitives.js';

export function kernelMeshOf(mesh: MeshPrimitives, origin: Vec3): KernelMesh {
  const { positions, indices, dimensions, count } = mesh;
  const check = (): void => checkMesh(mesh);
  return { positions, indices, dimensions, count, origin, cornerCount: cornerCountOf(mesh), check };
}

/** Builds by the surface-area heuristic. The boxes fit the mesh as it is rounded to float32. */
export function buildInKernel(
  primitives: Primitives,
  onPlaced: (count: number) => void,
): Pick<TreeData, 'links' | 'order'> {
  const mesh = primitives.kind === 'custom' ? diagonalsOf(primitives) : primitives;
  const origin: Vec3 = isFloat32(mesh) ? [0, 0, 0] : originFor(boundsOf(mesh));
  return BuildInstance.get().build(kernelMeshOf(mesh, origin), onPlaced);
}

function boundsOf(mesh: MeshPrimitives): Box {
  const whole = emptyBox();
  const box = emptyBox();
  for (let id = 0; id < mesh.count; id++) {
    readBox(mesh, id, box);
    growBox(whole, box.min, box.max);
  }
  return whole;
}

/** Returns the diagonal of each primitive's box. The builder sees only boxes, so these will do. */
function diagonalsOf(primitives: CustomPrimitives): MeshPrimitives {
  const positions = new Float64Array(6 * primitives.count);
  const box = emptyBox();
  for (let place = 0; place < primitives.count; place++) {
    readCustomBox(primitives, primitives.ids[place], box);
    for (let axis = 0; axis < 3; axis++) {
      positions[6 * place + axis] = box.min[axis];
      positions[6 * place + axis + 3] = box.max[axis];
    }
  }
  return segments({ positions });
}
