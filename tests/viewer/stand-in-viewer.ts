import { readFileSync } from 'node:fs';
import { SceneIndex } from 'boxwood-bvh/three';
import { BufferGeometry, DoubleSide, Group, Mesh, MeshStandardMaterial, Vector3 } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { cornersOf } from '../../src/report/box-edges.js';
import { CameraRig } from '../../src/viewer/stage/camera-rig.js';
import { Stage } from '../../src/viewer/stage/stage.js';
import { Workspace } from '../../src/viewer/workspace/workspace.js';

export const meshOf = (geometry) =>
  new Mesh(geometry, new MeshStandardMaterial({ side: DoubleSide }));

export const meshOfFaces = (faces) =>
  meshOf(new BufferGeometry().setFromPoints(faces.flat().map((at) => new Vector3(...at))));

export function fixtureMesh(name) {
  const bytes = readFileSync(new URL(`../fixtures/${name}`, import.meta.url));
  return meshOf(new STLLoader().parse(new Uint8Array(bytes).buffer));
}

export function modelOf(...objects) {
  const root = new Group().add(...objects);
  return { name: 'model', root, index: SceneIndex.build(root), dispose() {} };
}

/** A real workspace and camera, without a page or a renderer. The model is framed, with z up. */
export function viewerOf(...objects) {
  const workspace = new Workspace(null);
  workspace.setModels([modelOf(...objects)]);
  const events = { addEventListener() {}, removeEventListener() {} };
  const canvas = { ...events, clientWidth: 1200, clientHeight: 800, style: {} };
  Object.assign(canvas, { ownerDocument: events, getRootNode: () => events });
  const rig = new CameraRig(canvas, () => {});
  const stage = Object.assign(Object.create(Stage.prototype), { canvas, rig, shading: 'Shaded' });
  stage.frame = (box) => rig.fit(box, cornersOf(box), 0.8, 0.8);
  rig.setUp('z');
  rig.setExtent(workspace.tree.bounds());
  rig.lookFrom();
  stage.frame(workspace.tree.bounds());
  return { stage, workspace };
}

/** The pointer that is on a point of the scene, or so many pixels to the right of it and above it. */
export function pointerAt({ stage }, point, [right, up] = [0, 0]) {
  const { x, y } = new Vector3(...point).project(stage.camera);
  const { clientWidth, clientHeight } = stage.canvas;
  return { x: x + (2 * right) / clientWidth, y: y + (2 * up) / clientHeight };
}
