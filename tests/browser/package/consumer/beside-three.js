// The usual set-up of three-mesh-bvh with its import changed, on whichever three.js is installed.

import {
  MeshBVH,
  acceleratedRaycast,
  computeBatchedBoundsTree,
  computeBoundsTree,
} from 'boxwood-bvh/three';
import * as THREE from 'three';

THREE.BufferGeometry.prototype.computeBoundsTree = computeBoundsTree;
THREE.BatchedMesh.prototype.computeBoundsTree = computeBatchedBoundsTree;
THREE.Mesh.prototype.raycast = THREE.BatchedMesh.prototype.raycast = acceleratedRaycast;

const geometry = new THREE.BoxGeometry(2, 2, 2);
const batch = new THREE.BatchedMesh(1, 24, 36, new THREE.MeshBasicMaterial());
const id = batch.addGeometry(geometry);
batch.addInstance?.(id);
batch.computeBoundsTree();

geometry.morphAttributes.position = [geometry.clone().scale(2, 2, 2).attributes.position];
const morphed = new THREE.Mesh(geometry);
morphed.morphTargetInfluences[0] = 0.5;
geometry.computeBoundsTree();

const origin = new THREE.Vector3(0.25, 0.5, 5);
const raycaster = new THREE.Raycaster(origin, new THREE.Vector3(0, 0, -1));
console.log(
  JSON.stringify({
    revision: THREE.REVISION,
    isMeshBVH: geometry.boundsTree instanceof MeshBVH,
    closest: geometry.boundsTree.closestPointToPoint(origin).distance,
    hits: raycaster.intersectObjects([batch, morphed]).map(({ distance }) => distance),
  }),
);
