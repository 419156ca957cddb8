import { emptyBox } from '../../geometry/box.js';
import type { Vec3 } from '../../geometry/vector.js';
import type { KernelMesh } from '../../kernel/workshop.js';
import { readCustomBox, type CustomPrimitives } from '../primitives/custom-primitives.js';
import {
  checkMesh,
  cornerCountOf,
  segments,
  type MeshPrimitives,
} from '../primitives/mesh-primitives.js';
import type { Primitives } from '../primitives/primitives.js';

/**
 * Whether the kernel's copy of the primitives is exact. It then checks the arrays and fits the
 * boxes by itself, many times faster than TypeScript; other data needs both done on its own values.
 */
export function isFloat32(primitives: Primitives): boolean {
  if (primitives.kind === 'custom') return false;
  const { positions, indices } = primitives;
  const isUnsigned = [Uint32Array, Uint16Array, Uint8Array].some((type) => indices instanceof type);
  return positions instanceof Float32Array && (!indices || isUnsigned);
}

export function kernelMeshOf(mesh: MeshPrimitives, origin: Vec3): KernelMesh {
  const { positions, indices, dimensions, count } = mesh;
  const check = (): void => checkMesh(mesh);
  return { positions, indices, dimensions, count, origin, cornerCount: cornerCountOf(mesh), check };
}

/** A segment across each box. To a builder, which sees only boxes, it is as good as the primitive. */
export function diagonalsOf(primitives: CustomPrimitives): MeshPrimitives {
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
