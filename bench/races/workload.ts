import { Box3, MathUtils, Matrix4, Vector3 } from 'three';
import type { Model } from '../model.js';

/** Seeded queries for one model, as flat numbers. */
export class Workload {
  readonly box: Box3;
  readonly diagonal: number;

  constructor(private readonly model: Model) {
    this.box = new Box3();
    for (const vertex of model.indices) this.box.expandByPoint(this.vertex(vertex));
    this.diagonal = this.box.getSize(new Vector3()).length();
    MathUtils.seededRandom(1);
  }

  /** From a sphere around the model, at points of its box. */
  rays(count: number): Float64Array {
    return this.raysAt(count, () => this.inBox());
  }

  /** From a sphere around the model, at its vertices: the worst case for exact arithmetic. */
  raysAtVertices(count: number): Float64Array {
    return this.raysAt(count, () => this.someVertex());
  }

  someVertex(): Vector3 {
    const { indices } = this.model;
    return this.vertex(indices[Math.floor(random() * indices.length)]);
  }

  /** Turns the model by one radian about its centre. */
  turn(): Matrix4 {
    const centre = this.box.getCenter(new Vector3());
    const matrix = new Matrix4().makeRotationAxis(this.direction(), 1);
    return matrix.setPosition(centre.clone().sub(centre.clone().applyMatrix4(matrix)));
  }

  pointsInBox(count: number): Float64Array {
    return fill(count, () => [...this.inBox()]);
  }

  /** Within a hundredth of the model's diagonal of a point on a triangle. */
  pointsNearSurface(count: number): Float64Array {
    const { indices } = this.model;
    return fill(count, () => {
      const first = 3 * Math.floor((random() * indices.length) / 3);
      const [a, b, c] = [0, 1, 2].map((corner) => this.vertex(indices[first + corner]));
      const onSurface = a.lerp(b.lerp(c, random()), Math.sqrt(random()));
      return [...onSurface.addScaledVector(this.direction(), (random() * this.diagonal) / 100)];
    });
  }

  direction(): Vector3 {
    return new Vector3().setFromSphericalCoords(
      1,
      Math.acos(2 * random() - 1),
      2 * Math.PI * random(),
    );
  }

  private raysAt(count: number, target: () => Vector3): Float64Array {
    const centre = this.box.getCenter(new Vector3());
    return fill(count, () => {
      const origin = this.direction().multiplyScalar(this.diagonal).add(centre);
      return [...origin, ...target().sub(origin).normalize()];
    });
  }

  inBox(): Vector3 {
    const shares = new Vector3(random(), random(), random());
    return this.box.getSize(new Vector3()).multiply(shares).add(this.box.min);
  }

  private vertex(index: number): Vector3 {
    return new Vector3().fromArray(this.model.positions, 3 * index);
  }
}

export const random = (): number => MathUtils.seededRandom();

const fill = (count: number, make: () => number[]): Float64Array =>
  Float64Array.from(Array.from({ length: count }, make).flat());
