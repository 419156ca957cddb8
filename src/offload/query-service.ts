import { transfer } from 'comlink';
import { deviationSamples, type DeviationSamples } from '../analysis/fields/deviation.js';
import {
  thicknessSamples,
  wallsAt,
  type ThicknessSamples,
  type Walls,
} from '../analysis/fields/wall-thickness.js';
import {
  clearance,
  meshHealth,
  shellClearance,
  signedOffsets,
  type Clearance,
  type HealthReport,
  type SamplingOptions,
} from '../analysis/index.js';
import type { PointBatch, RayBatch, RayOptions } from '../index.js';
import { exposeService, reportProgress } from './expose-service.js';
import { transferList } from './transfer-list.js';
import { TreeShelf } from './tree-shelf.js';

/** Marks a result's arrays, and those of `inner`, to be moved rather than copied. */
const moved = <Result extends object>(result: Result, inner: object = {}): Result =>
  transfer(result, transferList([result, inner].flatMap(Object.values)));

export class QueryService extends TreeShelf {
  castRays(key: number, rays: Float64Array, options: RayOptions): RayBatch {
    return moved(this.treeAt(key).castRays(rays, options));
  }

  closestPoints(key: number, points: Float64Array, maxDistance?: number): PointBatch {
    return moved(this.treeAt(key).closestPoints(points, { maxDistance }));
  }

  signedOffsets(key: number, points: Float64Array): { values: Float64Array } {
    return moved({ values: signedOffsets(this.treeAt(key), points) });
  }

  deviationSamples(key: number, options: SamplingOptions): DeviationSamples {
    return moved(deviationSamples(this.treeAt(key), options));
  }

  thicknessSamples(key: number, options: SamplingOptions): ThicknessSamples {
    const samples = thicknessSamples(this.treeAt(key), options);
    return moved(samples, samples.cells);
  }

  wallsAt(key: number, points: Float64Array, ids: Uint32Array): Walls {
    return moved(wallsAt(this.treeAt(key), points, ids));
  }

  meshHealth(key: number, limit?: number): HealthReport {
    const onProgress = (fraction: number): void => reportProgress('intersecting', fraction);
    return moved(meshHealth(this.treeAt(key), { limit, onProgress }));
  }

  clearance(first: number, second: number): Clearance | null {
    return clearance(this.treeAt(first), this.treeAt(second));
  }

  shellClearance(key: number, ids: [number, number]): Clearance | null {
    return shellClearance(this.treeAt(key), ids);
  }
}

/** Call this in a worker script of your own to make it serve a {@link QueryPool}. */
export function serveQueries(): void {
  exposeService(new QueryService());
}
