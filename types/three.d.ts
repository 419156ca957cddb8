// The types of `boxwood-bvh/three`. The additions to three.js stand here and not in the source,
// which is checked together with three-mesh-bvh's additions of the same names.

import type {
  BoundsTree,
  computeBatchedBoundsTree,
  computeBoundsTree,
  disposeBatchedBoundsTree,
  disposeBoundsTree,
} from '../dist/types/three/index.js';

export * from '../dist/types/three/index.js';

declare module 'three' {
  interface Raycaster {
    /** An accelerated object then gives only its nearest hit. */
    firstHitOnly?: boolean;
  }

  interface BufferGeometry {
    boundsTree?: BoundsTree | null;
    computeBoundsTree: typeof computeBoundsTree;
    disposeBoundsTree: typeof disposeBoundsTree;
  }

  interface BatchedMesh {
    boundsTrees?: (BoundsTree | null)[];
    computeBoundsTree: typeof computeBatchedBoundsTree;
    disposeBoundsTree: typeof disposeBatchedBoundsTree;
  }
}
