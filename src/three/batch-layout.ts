// Reads a `BatchedMesh` through its private fields. The public methods reveal a deleted instance
// only by throwing, and older releases of three.js do not say where a geometry's vertices are.

import type { BatchedMesh } from 'three';
import type { DrawRange } from './geometry-primitives.js';

export interface BatchInstance {
  readonly active: boolean;
  readonly visible: boolean;
  readonly geometryIndex: number;
}

interface VertexRange {
  vertexStart: number;
  vertexCount: number;
}

export type BatchRange = DrawRange & VertexRange;

interface BatchFields {
  /** From r170. */
  _instanceInfo?: BatchInstance[];
  /** From r166 to r169. */
  _drawInfo?: BatchInstance[];
  /** Up to r169. */
  _drawRanges?: DrawRange[];
  _reservedRanges: VertexRange[];
  /** Up to r165, where each geometry is its own only instance. */
  _active: boolean[];
  _visibility: boolean[];
}

const fieldsOf = (batch: BatchedMesh): BatchFields => batch as unknown as BatchFields;

const geometryInstances = new WeakMap<BatchedMesh, BatchInstance[]>();

/** The instances by id. */
export function batchInstances(batch: BatchedMesh): BatchInstance[] {
  const fields = fieldsOf(batch);
  return fields._instanceInfo ?? fields._drawInfo ?? geometriesAsInstances(batch);
}

/** The entries read the batch's flags when they are asked, so that the list can be kept. */
function geometriesAsInstances(batch: BatchedMesh): BatchInstance[] {
  const fields = fieldsOf(batch);
  const instances = geometryInstances.get(batch) ?? [];
  geometryInstances.set(batch, instances);
  for (let id = instances.length; id < fields._active.length; id++) {
    instances.push({
      geometryIndex: id,
      get active() {
        return fields._active[id];
      },
      get visible() {
        return fields._visibility[id];
      },
    });
  }
  return instances;
}

/** Where one geometry lies in the batch's index and attributes. */
export function batchRange(batch: BatchedMesh, geometryId: number): BatchRange {
  const { _drawRanges: drawn, _reservedRanges: reserved } = fieldsOf(batch);
  if (!drawn) return batch.getGeometryRangeAt(geometryId);
  if (!drawn[geometryId]) throw new Error(`The batch has no geometry ${geometryId}`);
  const { start, count } = drawn[geometryId];
  const { vertexStart, vertexCount } = reserved[geometryId];
  return { start, count, vertexStart, vertexCount };
}
