import type { LengthUnit } from '../../analysis/length-unit.js';
import { MAX_COORDINATE, maxAbs } from '../../geometry/vector.js';
import { LineWarnings } from '../input/line-warnings.js';
import { checkLimit } from '../limits.js';
import type { Omission, PartKind } from '../mesh-file.js';
import { Attribute } from './attribute.js';
import { NumberList } from './number-list.js';

/** Half the limit leaves room for subtracting the origin. */
const MAX_MAGNITUDE = MAX_COORDINATE / 2;

/** The state that applies to new elements until the file changes it. */
export interface Style {
  part: string;
  material: string;
  /** Zero means flat shading. */
  smoothingGroup: number;
}

/** Consecutive elements of one kind and style. */
export interface Run extends Style {
  kind: PartKind;
  start: number;
  end: number;
  /** How many elements of this kind come before. */
  firstFace: number;
}

/**
 * What every reader fills: vertices in float64, and elements (polygons, polylines and sets of
 * points) as lists of corners, just as the file has them.
 */
export class PolygonSoup {
  readonly positions = new NumberList(Float64Array);
  readonly normals = new Attribute(3);
  readonly uvs = new Attribute(2);
  readonly colors = new Attribute(3);
  /** The vertex at each corner. */
  readonly corners = new NumberList(Int32Array);
  /** Element `i` has the corners from `starts[i]` up to `starts[i + 1]`. */
  readonly starts = new NumberList(Int32Array);
  readonly runs: Run[] = [];

  readonly materialLibraries = new Set<string>();
  readonly textures: string[] = [];
  readonly warnings: string[] = [];
  readonly leftOut = new Set<Omission>();
  /** The rounding step of each part whose vertices are no longer the numbers in its file. */
  readonly roundingSteps = new Map<string, number>();
  unit: LengthUnit | undefined;
  chordError: number | undefined;

  private readonly lineWarnings = new LineWarnings();
  private style: Style = { part: '', material: '', smoothingGroup: 0 };
  private readonly nonFinite = new NumberList(Uint8Array);
  /** For each part's name, the last number that was tried to tell a namesake from it. */
  private readonly wholes = new Map<string, string>();
  private readonly nameCounts = new Map<string, number>();
  private openRun: Run | undefined;
  private readonly elementCounts = { triangles: 0, segments: 0, points: 0 };

  /** @param farRatio See `farOrigin`. */
  constructor(
    readonly file: string,
    readonly farRatio?: number,
  ) {
    this.starts.push(0);
  }

  get vertexCount(): number {
    return this.positions.length / 3;
  }

  get elementCount(): number {
    return this.starts.length - 1;
  }

  /** Whether a vertex may be used: none of its coordinates is NaN or infinite. */
  isFinite(vertex: number): boolean {
    return vertex >= this.nonFinite.length || this.nonFinite.items[vertex] === 0;
  }

  finiteVerticesOf(element: number): number[] {
    const { corners, starts } = this;
    const vertices: number[] = [];
    for (let corner = starts.items[element]; corner < starts.items[element + 1]; corner++) {
      if (this.isFinite(corners.items[corner])) vertices.push(corners.items[corner]);
    }
    return vertices;
  }

  /** Warns that geometry was lost. */
  leaveOut(cause: Omission, warning: string): void {
    this.leftOut.add(cause);
    this.warnings.push(warning);
  }

  /** Gives a warning unless it has been given. Give `cause` if geometry was lost. */
  warnOnce(warning: string, cause?: Omission): void {
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
    if (cause) this.leftOut.add(cause);
  }

  /** Warns of a fault in a line of text. Give `cause` if geometry was lost. */
  warnAt(line: number, fault: string, cause?: Omission): void {
    this.lineWarnings.add(fault, line);
    if (cause) this.leftOut.add(cause);
  }

  /** Call this when the whole file has been read. A file without elements becomes a point cloud. */
  finish(): this {
    if (this.runs.length === 0) this.makePointCloud();
    this.scaleColors();
    this.warnings.push(...this.lineWarnings.messages());
    return this;
  }

  addVertex(x: number, y: number, z: number): void {
    if (!(maxAbs(x, y, z) <= MAX_MAGNITUDE)) this.nonFinite.set(this.vertexCount, 1);
    this.positions.push(x);
    this.positions.push(y);
    this.positions.push(z);
  }

  setStyle<Key extends keyof Style>(key: Key, value: Style[Key]): void {
    if (this.style[key] === value) return;
    this.style[key] = value;
    this.closeRun();
  }

  /** Starts a part that stays apart from any namesake: the second "Bolt" is called "Bolt (2)". */
  startPart(name: string, roundingStep?: number): void {
    let unique = name;
    while (this.nameCounts.has(unique)) {
      const count = this.nameCounts.get(name)! + 1;
      this.nameCounts.set(name, count);
      unique = `${name} (${count})`;
    }
    this.nameCounts.set(unique, 1);
    this.setStyle('part', unique);
    if (roundingStep !== undefined) this.roundingSteps.set(unique, roundingStep);
  }

  /** As `startPart`, but the fingerprint is that of the current part and the new one together. */
  splitPart(name: string): void {
    const whole = this.wholeOf(this.style.part);
    this.startPart(name);
    this.wholes.set(this.style.part, whole);
  }

  /** The part that a part was split from, or else the part itself. */
  wholeOf(part: string): string {
    return this.wholes.get(part) ?? part;
  }

  /** Makes an element of the corners that were added since the last one. */
  endElement(kind: PartKind): void {
    const run = this.openRun?.kind === kind ? this.openRun : this.startRun(kind);
    this.starts.push(this.corners.length);
    if (++run.end % 2 ** 20 === 0) this.checkSize();
  }

  /**
   * Scales colours to the range 0 to 1, if the file gave them from 0 to 255 without declaring it.
   */
  private scaleColors(): void {
    const { values } = this.colors;
    // The test is well above 1, since colours from 0 to 1 are sometimes written with some
    // overshoot.
    if (!values.items.some((value) => value > 2)) return;
    for (let at = 0; at < values.length; at++) values.items[at] /= 255;
  }

  private makePointCloud(): void {
    checkLimit(this.file, 'primitives', this.vertexCount);
    for (let vertex = 0; vertex < this.vertexCount; vertex++) {
      this.corners.push(vertex);
      this.endElement('points');
    }
  }

  /** Text has no counts to check beforehand, so it is checked as it comes. */
  private checkSize(): void {
    checkLimit(this.file, 'primitives', this.elementCount);
    checkLimit(this.file, 'vertices', this.vertexCount);
  }

  private startRun(kind: PartKind): Run {
    this.closeRun();
    const { part, material, smoothingGroup } = this.style;
    const start = this.elementCount;
    const firstFace = this.elementCounts[kind];
    this.openRun = { part, material, smoothingGroup, kind, start, end: start, firstFace };
    this.runs.push(this.openRun);
    return this.openRun;
  }

  private closeRun(): void {
    const run = this.openRun;
    if (run) this.elementCounts[run.kind] += run.end - run.start;
    this.openRun = undefined;
  }
}
