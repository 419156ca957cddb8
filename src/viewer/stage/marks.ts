import type { Vec3 } from 'boxwood-bvh';
import {
  BufferAttribute,
  BufferGeometry,
  CanvasTexture,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  Points,
  PointsMaterial,
  SRGBColorSpace,
  type Object3D,
} from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';

/** As --accent in theme.css. */
export const ACCENT = '#a3d977';
/** Few surfaces have these colours, and both show on white and on black. */
export const MARKED = '#ff4f8b';
export const HOVERED = '#2fa8ff';

/** Marks show through the models, in their own colour. One that is given no points is hidden. */
const ON_TOP = { depthTest: false, depthWrite: false, transparent: true, toneMapped: false };

/** Places `mark` at the first point and returns all as offsets from it, which fit in float32. */
function anchor(mark: Object3D, points: Vec3[]): Float32Array {
  const [origin = [0, 0, 0]] = points;
  mark.position.fromArray(origin);
  mark.visible = points.length > 0;
  return new Float32Array(points.flatMap((point) => point.map((at, axis) => at - origin[axis])));
}

export function setPoints(mark: Mesh | Points, points: Vec3[]): void {
  const positions = new BufferAttribute(anchor(mark, points), 3);
  mark.geometry.dispose();
  mark.geometry = new BufferGeometry().setAttribute('position', positions);
}

/** The ends of the lines from each point to the next, as `Stroke` takes them. */
export function sidesOfPath(points: Vec3[]): Vec3[] {
  return points.slice(1).flatMap((end, at) => [points[at], end]);
}

export function sidesOfPolygon(corners: Vec3[]): Vec3[] {
  return sidesOfPath(corners.length > 2 ? [...corners, corners[0]] : corners);
}

let disc: CanvasTexture<OffscreenCanvas> | undefined;

/** White with a dark rim, so that a dot shows on any surface. */
function drawDisc(): CanvasTexture<OffscreenCanvas> {
  const canvas = new OffscreenCanvas(64, 64);
  const context = canvas.getContext('2d')!;
  Object.assign(context, { fillStyle: 'white', strokeStyle: '#222', lineWidth: 10 });
  context.arc(32, 32, 26, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

/** Round dots, `size` pixels wide. */
export class Dot extends Points<BufferGeometry, PointsMaterial> {
  constructor(color = MARKED, size = 12) {
    const map = (disc ??= drawDisc());
    super(undefined, new PointsMaterial({ ...ON_TOP, color, size, map, sizeAttenuation: false }));
    this.renderOrder = 3;
    this.visible = false;
  }

  show(points: Vec3[]): void {
    setPoints(this, points);
  }
}

/** Line segments, `width` pixels wide. */
export class Stroke extends LineSegments2 {
  constructor(color = MARKED, width = 2) {
    super(undefined, new LineMaterial({ ...ON_TOP, color, linewidth: width }));
    this.renderOrder = 2;
    this.visible = false;
  }

  /** Two points for each segment. */
  show(ends: Vec3[]): void {
    this.geometry.dispose();
    this.geometry = new LineSegmentsGeometry().setPositions(anchor(this, ends));
  }
}

/** Filled triangles. */
export class Patch extends Mesh<BufferGeometry, MeshBasicMaterial> {
  constructor(color = MARKED, opacity = 0.45) {
    super(undefined, new MeshBasicMaterial({ ...ON_TOP, color, opacity, side: DoubleSide }));
    this.material.forceSinglePass = true;
    this.renderOrder = 1;
    this.visible = false;
  }

  /** Three points for each triangle. */
  show(corners: Vec3[]): void {
    setPoints(this, corners);
  }
}
