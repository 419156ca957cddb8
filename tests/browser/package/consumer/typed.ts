import { AabbTree, ray, SceneTree, type Vec3 } from 'boxwood-bvh';
import * as adapter from 'boxwood-bvh/three';
import { GpuQueries, TreeBuffers } from 'boxwood-bvh/webgpu';
import { BatchedMesh, BufferGeometry, Mesh, Raycaster } from 'three';
import { positionWorld, vec3 } from 'three/tsl';
import { MeshBasicNodeMaterial, WebGPURenderer } from 'three/webgpu';

BufferGeometry.prototype.computeBoundsTree = adapter.computeBoundsTree;
BufferGeometry.prototype.disposeBoundsTree = adapter.disposeBoundsTree;
BatchedMesh.prototype.computeBoundsTree = adapter.computeBatchedBoundsTree;
Mesh.prototype.raycast = adapter.acceleratedRaycast;

const mesh: Mesh = adapter.accelerateRaycasts(new Mesh());
mesh.geometry.computeBoundsTree({ split: 'median', maxLeafTris: 4 });
mesh.geometry.boundsTree?.refit();
export const firstHitOnly: boolean | undefined = new Raycaster().firstHitOnly;
new Raycaster().firstHitOnly = true;
export const bounds: adapter.BoundsTree = mesh.geometry.computeBoundsTree();
mesh.geometry.boundsTree = new adapter.MeshBVH(mesh.geometry, { strategy: adapter.SAH });
export const distance = new BufferGeometry().boundsTree?.closestPointToPoint(
  mesh.position,
)?.distance;

const tree: AabbTree = adapter.boundsTreeOf(mesh).tree;
const hit = new SceneTree([{ tree }]).firstIntersection(ray([0, 0, 0], [0, 0, 1]));
export const found: [Vec3, number] | null = hit && [hit.point, hit.instance];

const renderer = new WebGPURenderer();
const buffers = new TreeBuffers(renderer, tree);
const shadow = buffers.anyHit(positionWorld, vec3(0, 1, 0), { accepts: ({ isFront }) => isFront });
new MeshBasicNodeMaterial().colorNode = shadow.normal.mul(shadow.distance);
export const ids: Int32Array = (await new GpuQueries(renderer, tree).castRays([])).ids;

// @ts-expect-error It is internal.
void tree.source;
