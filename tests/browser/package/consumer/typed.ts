import { AabbTree, ray, SceneTree, type Vec3 } from 'boxwood-bvh';
import * as adapter from 'boxwood-bvh/three';
import { BatchedMesh, BufferGeometry, Mesh, Raycaster } from 'three';

BufferGeometry.prototype.computeBoundsTree = adapter.computeBoundsTree;
BufferGeometry.prototype.disposeBoundsTree = adapter.disposeBoundsTree;
BatchedMesh.prototype.computeBoundsTree = adapter.computeBatchedBoundsTree;
Mesh.prototype.raycast = adapter.acceleratedRaycast;

const mesh: Mesh = adapter.accelerateRaycasts(new Mesh());
mesh.geometry.computeBoundsTree({ split: 'median', maxLeafTris: 4 });
mesh.geometry.boundsTree?.refit();
new Raycaster().firstHitOnly = true;

const tree: AabbTree = adapter.boundsTreeOf(mesh).tree;
const hit = new SceneTree([{ tree }]).firstIntersection(ray([0, 0, 0], [0, 0, 1]));
export const found: [Vec3, number] | null = hit && [hit.point, hit.instance];

// @ts-expect-error It is internal.
void tree.source;
