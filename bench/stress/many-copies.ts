import { AabbTree, SceneTree, type InstanceInput } from 'boxwood-bvh';
import { meshHealth, type HealthReport } from 'boxwood-bvh/analysis';
import { Matrix4, PlaneGeometry, Vector3, type BufferGeometry } from 'three';
import { TeapotGeometry } from 'three/addons/geometries/TeapotGeometry.js';
import { millisecondsOf } from '../timing.js';
import { primitivesOf, residentBytes } from './many-trees.js';
import { megabytes, type Finding } from './trial.js';

const COPIES = 2000;
/** So many copies are also checked with a tree of their own each, as the yardstick. */
const WRITTEN_OUT = 100;

const treeOf = (geometry: BufferGeometry): AabbTree => AabbTree.build(primitivesOf(geometry));

/** Teapots on a floor, each turned and scaled in its own way. Half are stretched, and some are mirrored. */
function teapots(count: number, treeOfCopy: () => AabbTree): SceneTree {
  const floor = treeOf(new PlaneGeometry(800, 800).rotateX(-Math.PI / 2));
  const copies = Array.from({ length: count }, (_, at): InstanceInput => {
    const size = 1 + ((at * 0.6180339887) % 1);
    const scale = new Vector3(at % 5 ? 1 : -1, at % 2 ? 1 : 1.3, 1).multiplyScalar(size);
    const matrix = new Matrix4().makeRotationY(at).scale(scale);
    matrix.setPosition(7.1234567 * (at % 50), 0, 7.1234567 * Math.floor(at / 50));
    return { tree: treeOfCopy(), matrix: matrix.elements };
  });
  return new SceneTree([{ tree: floor }, ...copies]);
}

const figuresOf = (report: HealthReport): string =>
  [
    ...[report.vertices, report.joinedCorners, report.shells.length, report.openEdges.count],
    ...[report.selfIntersections.length, report.contacts.length, report.volume.toPrecision(9)],
  ].join();

/** The check of `boxwood check`, on a scene like those that glTF's GPU instancing stores. */
export function manyCopies(): Finding[] {
  const geometry = new TeapotGeometry(1, 8).translate(0, 1, 0);
  const shared = treeOf(geometry);
  const scene = teapots(COPIES, () => shared);
  const before = residentBytes();
  let bytes = 0;
  const time = millisecondsOf(() => {
    meshHealth(scene);
    bytes = process.memoryUsage.rss() - before;
  });

  const apart = teapots(WRITTEN_OUT, () => treeOf(geometry));
  let expected = '';
  const apartTime = millisecondsOf(() => (expected = figuresOf(meshHealth(apart))));
  const speedUp = apartTime / WRITTEN_OUT / (time / COPIES);
  const agrees = figuresOf(meshHealth(teapots(WRITTEN_OUT, () => shared))) === expected;
  return [
    {
      text:
        `${COPIES} teapots of ${shared.size} triangles are checked in ${(time / 1000).toFixed(1)} s ` +
        `and ${megabytes(bytes)}, each ${speedUp.toFixed(0)}× as fast as with a tree of its own`,
      holds: speedUp > 3 && bytes < 64 * scene.size,
    },
    { text: `${WRITTEN_OUT} copies give the figures of as many separate meshes`, holds: agrees },
  ];
}
