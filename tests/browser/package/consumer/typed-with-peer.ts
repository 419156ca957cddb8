// The test checks this after files that import the two packages, in each order.

import * as ours from 'boxwood-bvh/three';
import { BatchedMesh, BufferGeometry, Matrix4, Mesh, Raycaster, Vector3 } from 'three';
import * as peer from 'three-mesh-bvh';

for (const each of [ours, peer]) {
  BufferGeometry.prototype.computeBoundsTree = each.computeBoundsTree;
  BufferGeometry.prototype.disposeBoundsTree = each.disposeBoundsTree;
  BatchedMesh.prototype.computeBoundsTree = each.computeBatchedBoundsTree;
  BatchedMesh.prototype.disposeBoundsTree = each.disposeBatchedBoundsTree;
  Mesh.prototype.raycast = each.acceleratedRaycast;
}
new Raycaster().firstHitOnly = true;

const geometry = new BufferGeometry();
const options: peer.BVHOptions = { strategy: ours.SAH };
geometry.boundsTree = new peer.MeshBVH(geometry, options);
geometry.boundsTree = new ours.MeshBVH(geometry, options);
geometry.boundsTree.refit();

const bvh = geometry.boundsTree as ours.MeshBVH;
export const size: number = bvh.tree.size + bvh.closestPointToPoint(new Vector3())!.faceIndex;
bvh.shapecast({ intersectsBounds: () => peer.CONTAINED });
bvh.bvhcast(new peer.MeshBVH(geometry), new Matrix4(), { intersectsTriangles: () => false });
