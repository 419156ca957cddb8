import type { Box } from '../../../geometry/box.js';
import { ray } from '../../../geometry/queries.js';
import type { Vec3 } from '../../../geometry/vector.js';
import { crossingsFrom, type RayTarget } from '../../surface/crossings.js';
import type { Part } from '../../surface/world-mesh.js';
import { directCrossingSum } from '../../wasm/direct-rays.js';
import { DECLINED } from '../../wasm/kernel-tree.js';
import { orientationOf, type Orientation } from './orientation.js';
import { WindingField, adaptiveWinding, canEnclose } from './winding-number.js';

/** Toward each side of a box. They are slightly askew, so that they miss the edges of aligned meshes. */
const EXITS: Vec3[] = [
  [-1, 0.0137, 0.0291],
  [1, 0.0137, 0.0291],
  [0.0291, -1, 0.0137],
  [0.0291, 1, 0.0137],
  [0.0137, 0.0291, -1],
  [0.0137, 0.0291, 1],
];

/** The inside of one mesh. Each piece is found on first use, and holds until the mesh changes. */
export class MeshInside {
  private knownOrientation: Orientation | undefined;
  private bounds: Box | undefined;
  private stored: WindingField | null | undefined;
  private oriented: WindingField | null | undefined;

  constructor(private readonly tree: RayTarget & Part['tree']) {}

  get orientation(): Orientation {
    return (this.knownOrientation ??= orientationOf(this.tree));
  }

  /** With the faces wound as they are stored. Null for primitives that enclose nothing. */
  get storedField(): WindingField | null {
    return (this.stored ??= this.fieldWith(null));
  }

  /** With every face wound outward. */
  get orientedField(): WindingField | null {
    const { facing } = this.orientation;
    return (this.oriented ??= facing ? this.fieldWith(facing) : this.storedField);
  }

  /** Decides a point for a closed mesh by one ray in the kernel, along the shortest way out of its box. */
  containsDirectly(point: Vec3): boolean | typeof DECLINED {
    const { isClosed, facing } = this.orientation;
    if (!isClosed) return DECLINED;
    const { min, max } = (this.bounds ??= this.tree.source.roughBounds()!);
    let shortest = Infinity;
    let direction = EXITS[0];
    for (let axis = 0; axis < 3; axis++) {
      const down = point[axis] - min[axis];
      const up = max[axis] - point[axis];
      if (Math.min(down, up) >= shortest) continue;
      shortest = Math.min(down, up);
      direction = EXITS[2 * axis + (up < down ? 1 : 0)];
    }
    if (shortest < 0) return false;
    const sum = directCrossingSum(this.tree.source.directTarget, ray(point, direction), facing);
    return sum === DECLINED ? sum : sum !== 0;
  }

  encloses(point: Vec3): boolean {
    const { isClosed, facing } = this.orientation;
    if (isClosed) {
      const crossings = crossingsFrom(this.tree, point) ?? [];
      return crossings.reduce((sum, { id, sign }) => sum + sign * (facing?.[id] ?? 1), 0) !== 0;
    }
    const field = this.orientedField;
    if (!field) return false;
    return Math.abs(adaptiveWinding((estimate) => field.at(point, estimate, null))) > 0.5;
  }

  private fieldWith(facing: Int8Array | null): WindingField | null {
    const { data, primitives } = this.tree;
    return canEnclose(primitives) ? new WindingField(data, primitives, facing) : null;
  }
}
