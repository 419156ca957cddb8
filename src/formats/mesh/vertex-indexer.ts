import { vectorAt } from '../../geometry/position-table.js';
import type { Vec3 } from '../../index.js';
import type { MeshPart, PartKind } from '../mesh-file.js';
import { NO_VALUE, type Attribute } from './attribute.js';
import { roundingOf } from './file-rounding.js';
import { NumberList } from './number-list.js';
import type { PolygonSoup } from './polygon-soup.js';

type VertexArrays = Pick<
  MeshPart,
  'origin' | 'positions' | 'indices' | 'normals' | 'uvs' | 'colors' | 'rounding'
>;

export type PositionsType = Float32ArrayConstructor | Float64ArrayConstructor;

const NONE = -1;
/** Limits the search at the centre of a huge fan. A missed match only duplicates a vertex. */
const MAX_COMPARISONS = 16;

/**
 * Indexes a part: corners of one soup vertex become one vertex if all their attributes are equal.
 */
export class VertexIndexer {
  private readonly attributes: Attribute[];
  /** For each vertex of the soup, the last vertex of the part that was made from it. */
  private readonly latest: Int32Array;
  /** For each vertex of the part, the one before it that has the same position. */
  private readonly previous = new NumberList(Int32Array);
  /** For each vertex of the part, a corner that has its values. */
  private readonly sourceCorners = new NumberList(Int32Array);

  constructor(private readonly soup: PolygonSoup) {
    this.attributes = [soup.normals, soup.uvs, soup.colors].filter(({ isUsed }) => isUsed);
    this.latest = new Int32Array(soup.vertexCount).fill(NONE);
  }

  /** The arrays of one part. `corners` is overwritten, and becomes its indices. */
  index(
    kind: PartKind,
    corners: Uint32Array,
    origin: Vec3,
    Positions: PositionsType,
  ): VertexArrays {
    const { soup, sourceCorners } = this;
    this.replaceWithVertices(corners);
    const arrays = {
      origin: [...origin] as Vec3,
      indices: corners,
      positions: this.gatherPositions(origin, Positions),
      normals: this.gather(soup.normals, 0),
      uvs: this.gather(soup.uvs, 0),
      colors: this.gather(soup.colors, 1),
    };
    const readOriginal = (vertex: number, target: Vec3): Vec3 =>
      vectorAt(soup.positions.items, soup.corners.items[sourceCorners.items[vertex]], target);
    const rounding = roundingOf(kind, arrays, readOriginal);
    for (let vertex = 0; vertex < sourceCorners.length; vertex++) {
      this.latest[soup.corners.items[sourceCorners.items[vertex]]] = NONE;
    }
    sourceCorners.length = this.previous.length = 0;
    return { ...arrays, rounding };
  }

  private replaceWithVertices(corners: Uint32Array): void {
    const { latest } = this;
    const vertices = this.soup.corners.items;
    const hasNoAttributes = this.attributes.length === 0;
    for (let at = 0; at < corners.length; at++) {
      const vertex = vertices[corners[at]];
      const known = latest[vertex];
      corners[at] = hasNoAttributes && known !== NONE ? known : this.vertexFor(corners[at], vertex);
    }
  }

  private vertexFor(corner: number, vertex: number): number {
    let candidate = this.latest[vertex];
    for (let tries = 0; candidate !== NONE && tries < MAX_COMPARISONS; tries++) {
      if (this.agree(corner, this.sourceCorners.items[candidate], vertex)) return candidate;
      candidate = this.previous.items[candidate];
    }
    this.previous.push(this.latest[vertex]);
    this.latest[vertex] = this.sourceCorners.length;
    this.sourceCorners.push(corner);
    return this.latest[vertex];
  }

  private agree(corner: number, other: number, vertex: number): boolean {
    for (const attribute of this.attributes) {
      const id = attribute.idAt(corner, vertex);
      if (!attribute.areEqual(id, attribute.idAt(other, vertex))) return false;
    }
    return true;
  }

  private gatherPositions(origin: Vec3, Positions: PositionsType): MeshPart['positions'] {
    const { soup, sourceCorners } = this;
    const positions = new Positions(3 * sourceCorners.length);
    for (let vertex = 0; vertex < sourceCorners.length; vertex++) {
      const from = 3 * soup.corners.items[sourceCorners.items[vertex]];
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * vertex + axis] = soup.positions.items[from + axis] - origin[axis];
      }
    }
    return positions;
  }

  /** Undefined if no vertex of the part has a value; otherwise `filler` stands in for any gaps. */
  private gather(attribute: Attribute, filler: number): Float32Array | undefined {
    if (!attribute.isUsed) return undefined;
    const { soup, sourceCorners } = this;
    const { size } = attribute;
    let values: Float32Array | undefined;
    for (let vertex = 0; vertex < sourceCorners.length; vertex++) {
      const corner = sourceCorners.items[vertex];
      const id = attribute.idAt(corner, soup.corners.items[corner]);
      if (id === NO_VALUE) continue;
      values ??= new Float32Array(size * sourceCorners.length).fill(filler);
      for (let component = 0; component < size; component++) {
        const value = attribute.values.items[size * id + component];
        if (Number.isFinite(value)) values[size * vertex + component] = value;
      }
    }
    return values;
  }
}
