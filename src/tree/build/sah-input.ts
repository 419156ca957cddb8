import { emptyBox, growBox, type Box } from '../../geometry/box.js';
import type { Vec3 } from '../../geometry/vector.js';
import { readCustomBox, type CustomPrimitives } from '../primitives/custom-primitives.js';
import { segments, type MeshPrimitives } from '../primitives/mesh-primitives.js';
import { isFloat32, readBox, type Primitives } from '../primitives/primitives.js';
import { originFor } from './fit-boxes.js';

/** The surface-area heuristic sees this mesh with `origin` subtracted, and rounded to float32. */
export interface SahInput {
  mesh: MeshPrimitives;
  origin: Vec3;
}

export function sahInputOf(primitives: Primitives): SahInput {
  const mesh = primitives.kind === 'custom' ? diagonalsOf(primitives) : primitives;
  return { mesh, origin: isFloat32(mesh) ? [0, 0, 0] : originFor(boundsOf(mesh)) };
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
