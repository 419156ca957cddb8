import type { Vec3 } from '../../../geometry/vector.js';
import { crossingsFrom, type RayTarget } from '../../surface/crossings.js';
import type { Part } from '../../surface/world-mesh.js';
import { orientationOf, type Orientation } from './orientation.js';
import { WindingField, adaptiveWinding, canEnclose } from './winding-number.js';

/** The inside of one mesh. Each piece is found on first use, and holds until the mesh changes. */
export class MeshInside {
  private knownOrientation: Orientation | undefined;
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
