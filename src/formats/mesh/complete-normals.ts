import { NO_VALUE } from './attribute.js';
import { polygonNormal } from './polygon-normal.js';
import type { PolygonSoup, Run } from './polygon-soup.js';

/**
 * Gives a normal to each polygon corner that lacks a usable one: the area-weighted mean over its
 * smoothing group, or else that of its polygon. A file with neither normals nor smoothing groups
 * is left without any.
 */
export function completeNormals(soup: PolygonSoup): void {
  const runs = soup.runs.filter((run) => run.kind === 'triangles');
  if (!soup.normals.isUsed && runs.every((run) => run.smoothingGroup === 0)) return;

  const sums = new NormalSums(soup);
  // With each group's polygons together, a vertex need only remember its latest group.
  runs.sort((first, second) => first.smoothingGroup - second.smoothingGroup);
  for (const run of runs) {
    for (let element = run.start; element < run.end; element++) sums.addPolygon(element, run);
  }
  normalise(soup.normals.values.items, soup.normals.count);
}

class NormalSums {
  private readonly isUsable: Uint8Array;
  private readonly groupAtVertex: Float64Array;
  private readonly sumAtVertex: Int32Array;

  constructor(private readonly soup: PolygonSoup) {
    this.isUsable = normalise(soup.normals.values.items, soup.normals.count);
    this.groupAtVertex = new Float64Array(soup.vertexCount);
    this.sumAtVertex = new Int32Array(soup.vertexCount);
  }

  addPolygon(element: number, { smoothingGroup }: Run): void {
    const { soup } = this;
    const start = soup.starts.items[element];
    const end = soup.starts.items[element + 1];
    let normal: number[] | undefined;
    let flatSum = NO_VALUE;
    for (let corner = start; corner < end; corner++) {
      const vertex = soup.corners.items[corner];
      const given = soup.normals.idAt(corner, vertex);
      if (given !== NO_VALUE && this.isUsable[given]) continue;

      if (smoothingGroup === 0 && flatSum === NO_VALUE) flatSum = this.newSum();
      const sum = smoothingGroup === 0 ? flatSum : this.smoothSum(vertex, smoothingGroup);
      soup.normals.assign(corner, sum);
      normal ??= polygonNormal(soup, start, end);
      for (let axis = 0; axis < 3; axis++) {
        soup.normals.values.items[3 * sum + axis] += normal[axis] || 0;
      }
    }
  }

  private smoothSum(vertex: number, group: number): number {
    if (this.groupAtVertex[vertex] !== group) {
      this.groupAtVertex[vertex] = group;
      this.sumAtVertex[vertex] = this.newSum();
    }
    return this.sumAtVertex[vertex];
  }

  private newSum(): number {
    const { normals } = this.soup;
    for (let axis = 0; axis < 3; axis++) normals.values.push(0);
    return normals.count - 1;
  }
}

/** Normalises each vector, and flags those that had a finite, non-zero length. */
function normalise(vectors: Float32Array, count: number): Uint8Array {
  const hadDirection = new Uint8Array(count);
  for (let vector = 0, at = 0; vector < count; vector++, at += 3) {
    const length = Math.sqrt(vectors[at] ** 2 + vectors[at + 1] ** 2 + vectors[at + 2] ** 2);
    if (length > 0 && length < Infinity) {
      for (let axis = 0; axis < 3; axis++) vectors[at + axis] /= length;
      hadDirection[vector] = 1;
    } else {
      vectors.set([0, 0, 1], at);
    }
  }
  return hadDirection;
}
