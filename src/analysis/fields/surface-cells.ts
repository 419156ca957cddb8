import { blankCorners, type Corners } from '../../geometry/corners.js';
import { advance, blankVector, dot, subtract, type Vec3 } from '../../geometry/vector.js';
import {
  areaNormal,
  longestEdgeOf,
  readFace,
  squaredEdge,
  type WeldedMesh,
} from '../../tree/surface/welded-mesh.js';
import { joinNumbers } from '../join-numbers.js';
import { checkSpacing, DEFAULT_SAMPLES, type SamplingOptions } from './spacing.js';

/** A surface cut into small triangles. */
export interface Cells extends WeldedMesh {
  /** The triangle that each was cut from. */
  ids: Uint32Array;
}

/** Slivers take more cells than their area would. The default spacing grows to keep within this. */
const MAX_DEFAULT_CELLS = 400_000;

/** Leaves small faces whole, and the mesh's own vertices first in `positions`. */
export function cutIntoCells(mesh: Cells, options: SamplingOptions): Cells {
  const sizes = measureFaces(mesh);
  const spacing = chooseSpacing(sizes, options);
  const subdivider = new Subdivider(mesh.positions.length / 3, spacing);
  const corners = blankCorners();
  const kept = new Uint32Array(mesh.ids.length);
  let keptCount = 0;
  for (let face = 0; face < kept.length; face++) {
    if (isCut(sizes, face, spacing)) subdivider.cut(readFace(mesh, face, corners), mesh.ids[face]);
    else kept[keptCount++] = face;
  }

  const whole = kept.subarray(0, keptCount);
  const positions = joinNumbers(mesh.positions, subdivider.positions);
  const faces = new Uint32Array(3 * whole.length + subdivider.faces.length);
  const ids = new Uint32Array(faces.length / 3);
  whole.forEach((face, cell) => {
    ids[cell] = mesh.ids[face];
    for (let corner = 0; corner < 3; corner++) {
      faces[3 * cell + corner] = mesh.faces[3 * face + corner];
    }
  });
  faces.set(subdivider.faces, 3 * whole.length);
  ids.set(subdivider.ids, whole.length);
  return { positions, faces, ids };
}

interface Sizes {
  areas: Float64Array;
  /** The length of each face's longest edge. */
  lengths: Float64Array;
}

const isCut = ({ areas, lengths }: Sizes, face: number, spacing: number): boolean =>
  lengths[face] > spacing && areas[face] > 0;

function longestEdge(corners: Corners): number {
  const longer = squaredEdge(corners, 1) > squaredEdge(corners, 0) ? 1 : 0;
  return squaredEdge(corners, 2) > squaredEdge(corners, longer) ? 2 : longer;
}

function measureFaces(mesh: WeldedMesh): Sizes {
  const areas = new Float64Array(mesh.faces.length / 3);
  const lengths = new Float64Array(areas.length);
  const corners = blankCorners();
  const normal = blankVector();
  for (let face = 0; face < areas.length; face++) {
    areas[face] = areaNormal(readFace(mesh, face, corners), normal);
    lengths[face] = longestEdgeOf(corners);
  }
  return { areas, lengths };
}

function chooseSpacing(sizes: Sizes, { spacing }: SamplingOptions): number {
  const { areas, lengths } = sizes;
  const cellsAt = (step: number): number =>
    areas.reduce((sum, area, face) => {
      return isCut(sizes, face, step) ? sum + (2 * (area / step + lengths[face])) / step : sum;
    }, 0);

  if (spacing !== undefined) return checkSpacing(spacing, cellsAt(spacing));
  let step = Math.sqrt((2 * areas.reduce((sum, area) => sum + area, 0)) / DEFAULT_SAMPLES);
  while (cellsAt(step) > MAX_DEFAULT_CELLS) step *= 1.25;
  return step;
}

/** Cuts faces into rows, so that a sliver's number of cells grows linearly with its length. */
class Subdivider {
  readonly positions: number[] = [];
  readonly faces: number[] = [];
  readonly ids: number[] = [];

  constructor(
    private readonly firstVertex: number,
    private readonly spacing: number,
  ) {}

  /** The altitude onto the longest edge splits any triangle into two right triangles. */
  cut(corners: Corners, id: number): void {
    const edge = longestEdge(corners);
    const [a, b, apex] = [0, 1, 2].map((step) => corners[(edge + step) % 3]);
    const base = subtract(b, a);
    const foot = advance(a, base, dot(subtract(apex, a), base) / dot(base, base));
    this.cutFromTip(a, foot, apex);
    this.cutFromTip(b, apex, foot);
    while (3 * this.ids.length < this.faces.length) this.ids.push(id);
  }

  private cutFromTip(tip: Vec3, left: Vec3, right: Vec3): void {
    const [toLeft, toRight] = [subtract(left, tip), subtract(right, tip)];
    const rows = this.stepsAlong(dot(toLeft, toLeft) < dot(toRight, toRight) ? toLeft : toRight);
    let above = this.addLine(tip, tip);
    for (let row = 1; row <= rows; row++) {
      const share = row / rows;
      const below = this.addLine(advance(tip, toLeft, share), advance(tip, toRight, share));
      this.stitch(above, below);
      above = below;
    }
  }

  private stepsAlong(vector: Vec3): number {
    return Math.ceil(Math.sqrt(dot(vector, vector)) / this.spacing);
  }

  private addLine(from: Vec3, to: Vec3): Line {
    const across = subtract(to, from);
    const first = this.firstVertex + this.positions.length / 3;
    const steps = this.stepsAlong(across);
    for (let step = 0; step <= steps; step++) {
      this.positions.push(...advance(from, across, step && step / steps));
    }
    return { first, steps };
  }

  /** Fills the band between two lines, always stepping along the one that lags. */
  private stitch(above: Line, below: Line): void {
    for (let upper = 0, lower = 0; upper < above.steps || lower < below.steps;) {
      this.faces.push(above.first + upper, below.first + lower);
      const isBelowBehind = (lower + 0.5) * above.steps <= (upper + 0.5) * below.steps;
      const stepsBelow = upper === above.steps || (lower < below.steps && isBelowBehind);
      this.faces.push(stepsBelow ? below.first + ++lower : above.first + ++upper);
    }
  }
}

/** `steps + 1` vertices in a row. */
interface Line {
  first: number;
  steps: number;
}
