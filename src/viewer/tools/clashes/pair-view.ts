import {
  AabbTree,
  intersectionCurve,
  triangles,
  type Box,
  type SceneTree,
  type Vec3,
} from 'boxwood-bvh';
import type { Clash } from 'boxwood-bvh/analysis';
import {
  DoubleSide,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Scene,
} from 'three';
import { PART_COLOURS } from '../../../report/field-scales.js';
import { boxAround, diagonalOf, toBox3 } from '../../stage/boxes.js';
import { Dot, MARKED, setPoints, Stroke } from '../../stage/marks.js';
import type { Stage } from '../../stage/stage.js';

/** The outline is found on the main thread, so it is left out if more triangles are near the overlap. */
const MAX_OUTLINED = 40_000;
/** What stays in view around the overlap, as a share of its size. */
const SURROUNDINGS = 0.3;
/** A small part within a large one gets up to this many times its size, to show where it lies. */
const WIDEST_SURROUNDINGS = 2;

/** The box that the boxes of the two bodies share. */
function overlapOf({ bodies, point }: Clash): Box {
  const box = toBox3(bodies[0].bounds).intersect(toBox3(bodies[1].bounds));
  return boxAround(box.isEmpty() ? [point] : [box.min.toArray(), box.max.toArray()]);
}

export function framePair(stage: Stage, clash: Clash): void {
  const overlap = overlapOf(clash);
  const sizes = clash.bodies.map(({ bounds }) => diagonalOf(bounds));
  const [smaller, larger] = [Math.min(...sizes), Math.max(...sizes)];
  const margin = Math.max(
    SURROUNDINGS * Math.max(diagonalOf(overlap), smaller),
    Math.min((SURROUNDINGS / 2) * larger, WIDEST_SURROUNDINGS * smaller),
  );
  stage.frame(boxAround([overlap.min, overlap.max], margin));
}

/**
 * Until `signal` aborts, draws the two bodies translucent, with the line along which they cross. The
 * other parts are faint, since a clash is often deep within an assembly.
 */
export function showPair(stage: Stage, tree: SceneTree, clash: Clash, signal: AbortSignal): void {
  const faces = clash.bodies.map(({ ids }) => Array.from(ids, (id) => tree.corners(id)));
  // The smaller body is drawn last and more solidly, so that it shows within the larger.
  const smaller = Number(diagonalOf(clash.bodies[1].bounds) <= diagonalOf(clash.bodies[0].bounds));
  const meshes = faces.map((own, side) => {
    const opacity = side === smaller ? 0.6 : 0.25;
    const look = {
      color: PART_COLOURS[side],
      side: DoubleSide,
      flatShading: true,
      toneMapped: false,
    };
    const material = new MeshLambertMaterial({
      ...look,
      transparent: true,
      opacity,
      depthWrite: false,
    });
    const mesh = new Mesh(undefined, material);
    mesh.renderOrder = Number(side === smaller);
    setPoints(mesh, own.flat());
    return mesh;
  });
  const light = new HemisphereLight('white', '#303030', 2.6);
  const scene = new Scene().add(light, ...meshes);
  const faint = new MeshBasicMaterial({
    color: '#8b9296',
    transparent: true,
    opacity: 0.07,
    depthWrite: false,
  });

  stage.paintWith(() => {
    const { renderer, camera } = stage;
    renderer.clippingPlanes = stage.clippingPlanes;
    stage.scene.overrideMaterial = faint;
    renderer.render(stage.scene, camera);
    stage.scene.overrideMaterial = null;
    light.position.set(-0.45, 0.55, 1).applyQuaternion(camera.quaternion);
    renderer.render(scene, camera);
    renderer.clippingPlanes = [];
  }, signal);
  stage.addOverlay(new Stroke(MARKED, 2.5), signal).show(outlineOf(faces, overlapOf(clash)));
  stage.addOverlay(new Dot(), signal).show([clash.point]);
  signal.addEventListener('abort', () => {
    for (const resource of [
      faint,
      ...meshes.flatMap(({ geometry, material }) => [geometry, material]),
    ])
      resource.dispose();
  });
}

/** The ends of the segments along which two surfaces cross. */
function outlineOf(faces: Vec3[][][], overlap: Box): Vec3[] {
  const box = toBox3(overlap);
  const near = faces.map((own) => own.filter((face) => box.intersectsBox(toBox3(boxAround(face)))));
  if (near[0].length + near[1].length > MAX_OUTLINED) return [];
  const trees = near.map((own) =>
    AabbTree.build(triangles({ positions: Float64Array.from(own.flat(2)) })),
  );
  const pieces = intersectionCurve(trees[0], trees[1]);
  for (const own of trees) own.dispose();
  return pieces.flatMap(({ shape }) => (shape.points.length === 2 ? (shape.points as Vec3[]) : []));
}
