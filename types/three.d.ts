// The types of `boxwood-bvh/three`. The additions to three.js stand here and not in the source,
// which is checked together with three-mesh-bvh's additions of the same names.

import type { Raycaster } from 'three';
import type {
  computeBatchedBoundsTree,
  computeBoundsTree,
  disposeBatchedBoundsTree,
  disposeBoundsTree,
  MeshBVH,
} from '../dist/types/three/index.js';

export * from '../dist/types/three/index.js';

// three-mesh-bvh declares the same members with types of its own, and TypeScript refuses a member that
// is declared twice with different types. So ours are inherited, which lets that package override them.

/** Marks our declaration of `firstHitOnly`, to show whether it has been overridden. */
interface Ours {
  readonly isBoxwood: true;
}

interface RaycasterAdditions {
  /** An accelerated object then gives only its nearest hit. */
  firstHitOnly?: boolean | (true & Ours);
}

type UnlessOverridden<Additions> = [Extract<Raycaster['firstHitOnly'], Ours>] extends [never]
  ? object
  : Additions;

interface GeometryAdditions {
  boundsTree?: MeshBVH | null;
  computeBoundsTree: typeof computeBoundsTree;
  disposeBoundsTree: typeof disposeBoundsTree;
}

interface BatchAdditions {
  boundsTrees?: (MeshBVH | null)[];
  computeBoundsTree: typeof computeBatchedBoundsTree;
  disposeBoundsTree: typeof disposeBatchedBoundsTree;
}

/* eslint-disable @typescript-eslint/no-empty-object-type */
declare module 'three' {
  interface Raycaster extends RaycasterAdditions {}
  interface BufferGeometry extends UnlessOverridden<GeometryAdditions> {}
  interface BatchedMesh extends UnlessOverridden<BatchAdditions> {}
}
