import { transfer } from 'comlink';
import {
  deviationSamples,
  vertexSamples,
  type DeviationSamples,
} from '../analysis/deviation/deviation.js';
import { findExtremes, type Extremes } from '../analysis/deviation/extremes.js';
import {
  clearance,
  meshHealth,
  shellClearance,
  signedOffsets,
  wallThickness,
  type Clearance,
  type HealthOptions,
  type HealthReport,
  type SamplingOptions,
  type WallThickness,
} from '../analysis/index.js';
import type { DistanceOptions, PointBatch, RayBatch, RayOptions } from '../index.js';
import { exposeService, reportProgress } from './expose-service.js';
import { transferList } from './transfer-list.js';
import { TreeCache } from './tree-cache.js';

/** Marks a result's arrays, and those of `inner`, to be transferred rather than copied. */
const transferred = <Result extends object>(result: Result, inner: object = {}): Result =>
  transfer(result, transferList([result, inner].flatMap(Object.values)));

export class QueryService extends TreeCache {
  castRays(key: number, rays: Float64Array, options: RayOptions): RayBatch {
    return transferred(this.treeAt(key).castRays(rays, options));
  }

  closestPoints(key: number, points: Float64Array, options: DistanceOptions): PointBatch {
    return transferred(this.treeAt(key).closestPoints(points, options));
  }

  signedOffsets(key: number, points: Float64Array): { values: Float64Array } {
    return transferred({ values: signedOffsets(this.treeAt(key), points) });
  }

  deviationSamples(key: number, options: SamplingOptions): DeviationSamples {
    return transferred(deviationSamples(this.treeAt(key), options));
  }

  vertexSamples(key: number): { points: Float64Array } {
    return transferred({ points: vertexSamples(this.treeAt(key)) });
  }

  findExtremes(from: number, target: number, values: Float64Array, isSigned: boolean): Extremes {
    return findExtremes(this.treeAt(from), this.treeAt(target), values, isSigned);
  }

  wallThickness(key: number, options: SamplingOptions): WallThickness {
    const onProgress = (fraction: number): void => reportProgress('measuring', fraction);
    const result = wallThickness(this.treeAt(key), { ...options, onProgress });
    return transferred(result, result.cells);
  }

  meshHealth(key: number, options: Omit<HealthOptions, 'onProgress'>): HealthReport {
    const onProgress = (fraction: number): void => reportProgress('intersecting', fraction);
    return transferred(meshHealth(this.treeAt(key), { ...options, onProgress }));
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
