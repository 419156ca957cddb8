import type { BufferGeometry } from 'three';
import type { MeshPrimitives } from '../index.js';
import type { Drawable } from './drawn-attribute.js';
import { geometryPrimitives } from './geometry-primitives.js';
import { stateOf, type GeometryState } from './geometry-state.js';
import { GeometryWatch, type Change, type Shape } from './shape.js';

/** The draw range of an object's geometry. */
export class DrawnShape implements Shape {
  readonly isPosed: boolean = false;
  readonly firstVertex = 0;
  start = 0;
  private count = 0;
  private readonly seen = { start: 0, count: 0, refits: 0 };
  private readonly watch = new GeometryWatch();
  private geometry: BufferGeometry | undefined = undefined;
  private geometryState: GeometryState | undefined = undefined;

  constructor(readonly object: Drawable) {}

  /** It is read before every ray, so it is looked up only when the object has a new geometry. */
  protected get state(): GeometryState {
    const { geometry } = this.object;
    if (geometry !== this.geometry) this.geometryState = stateOf((this.geometry = geometry));
    return this.geometryState!;
  }

  read(): MeshPrimitives<3> {
    return geometryPrimitives(this.object, { start: this.start, count: this.count });
  }

  poll(): Change {
    const { geometry } = this.object;
    const { range, refits } = this.state;
    let change = this.watch.poll(geometry);
    if (change === 'none' && refits !== this.seen.refits) change = 'moved';
    this.seen.refits = refits;
    const { start, count } = range ?? geometry.drawRange;
    if (start === this.seen.start && count === this.seen.count) return change;
    Object.assign(this.seen, { start, count });
    // Unlike the GPU, three.js picks a triangle, or reaches a vertex, that the range only begins.
    const step = 'isMesh' in this.object ? 3 : 1;
    this.start = Math.max(start, 0);
    this.count = step * Math.ceil((start + count - this.start) / step);
    return 'reshaped';
  }

  /** The geometry's other trees, for lines, points or poses, then follow at their next query. */
  markEdited(): void {
    this.state.refits++;
  }
}
