// An ordinary three.js set-up, which the examples share. Nothing here is particular to Boxwood.

import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

export const canvas = document.querySelector('canvas');
export const renderer = new THREE.WebGLRenderer({ canvas, alpha: true, antialias: true });
export const scene = new THREE.Scene();
export const camera = new THREE.PerspectiveCamera(45);
export const controls = new OrbitControls(camera, canvas);

export const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(1, 3, 2);
scene.add(sun, new THREE.HemisphereLight(0xffffff, 0x303040));
camera.position.set(0, 7, 11);
controls.update();

export const draw = () => renderer.render(scene, camera);

/** Where a pointer event is on the canvas, from -1 to 1. */
export const pointerOf = ({ clientX, clientY }) =>
  new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.zoom = Math.min(camera.aspect / 1.3, 1); // An upright phone shows the whole scene too.
  camera.updateProjectionMatrix();
  draw();
}

controls.addEventListener('change', draw);
addEventListener('resize', resize);
resize();
