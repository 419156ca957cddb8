import {
  BufferGeometry,
  CylinderGeometry,
  DoubleSide,
  LatheGeometry,
  MathUtils,
  Object3D,
  Path,
  Scene,
  SphereGeometry,
  TorusKnotGeometry,
  Vector3,
  type Group,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { finish, group, part } from './parts.js';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const CROWN_RADIUS = 0.15;
const LEAVES = 2100;
const GREENS = ['#3f7030', '#5b9138', '#8bb54a'];

/** A clipped boxwood, a brass knot and three balls on a turned base. In metres. */
export function stillLife(): Scene {
  const brass = finish('Brass', '#f0c070', 0.24, { metalness: 1 });
  const steel = finish('Steel', '#f0f0f0', 0.06, { metalness: 1 });
  const coral = finish('Coral glaze', '#d9573f', 0.2);
  const teal = finish('Teal glaze', '#1f7f88', 0.2);

  const knot = new TorusKnotGeometry(0.1, 0.036, 220, 24).rotateZ(Math.PI / 2).rotateY(0.25);
  knot.computeBoundingBox();
  knot.translate(0, -knot.boundingBox!.min.y, 0);
  const ball = (radius: number): SphereGeometry =>
    new SphereGeometry(radius, 40, 20).translate(0, radius, 0);

  return new Scene().add(
    part('Base', turnedBase(), finish('Limestone', '#b3ab9d', 0.7)),
    part('Knot', knot, brass, [0.095, 0, 0.05]),
    topiary().translateX(-0.2).translateZ(-0.13),
    group(
      'Balls',
      part('Steel ball', ball(0.062), steel, [-0.14, 0, 0.2]),
      part('Coral ball', ball(0.04), coral, [0.02, 0, 0.3]),
      part('Teal ball', ball(0.03), teal, [0.3, 0, 0.19]),
    ),
  );
}

function turnedBase(): BufferGeometry {
  const profile = new Path()
    .moveTo(0, -0.04)
    .lineTo(0.425, -0.04)
    .lineTo(0.43, -0.04)
    .absarc(0.43, -0.02, 0.02, -Math.PI / 2, Math.PI / 2)
    .lineTo(0.425, 0)
    .lineTo(0, 0);
  return lathe(profile, 96);
}

function turnedPot(): BufferGeometry {
  const profile = new Path()
    .moveTo(0, 0)
    .lineTo(0.06, 0)
    .bezierCurveTo(0.1, 0.02, 0.115, 0.1, 0.098, 0.155)
    .quadraticCurveTo(0.09, 0.168, 0.085, 0.155)
    .lineTo(0.085, 0.135)
    .lineTo(0, 0.135);
  return lathe(profile, 48);
}

/** Turns a profile that starts and ends on the axis, without the empty triangles there. */
function lathe(profile: Path, sides: number): BufferGeometry {
  const outline = profile.getPoints(6);
  const geometry = new LatheGeometry(outline, sides);
  const onAxis = (vertex: number): boolean => outline[vertex % outline.length].x === 0;
  const indices = Array.from(geometry.index!.array);
  const kept: number[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    const corners = indices.slice(first, first + 3);
    if (corners.filter(onAxis).length < 2) kept.push(...corners);
  }
  return geometry.setIndex(kept);
}

function topiary(): Group {
  const crown = group(
    'Crown',
    part('Twigs', new SphereGeometry(CROWN_RADIUS * 0.84, 20, 12), finish('Shade', '#1f3a1a', 1)),
    ...GREENS.map((colour, shade) => {
      const green = finish(`Leaf ${shade + 1}`, colour, 0.45, { side: DoubleSide });
      return part(`Leaves ${shade + 1}`, foliage(shade), green);
    }),
  );
  const trunk = new CylinderGeometry(0.009, 0.013, 0.16, 12);
  return group(
    'Boxwood',
    part('Pot', turnedPot(), finish('White glaze', '#ece8df', 0.25)),
    part('Trunk', trunk, finish('Bark', '#6b5138', 0.9), [0, 0.215, 0]),
    crown.translateY(0.385),
  );
}

/** The leaves of one shade. All shades together lie on a Fibonacci spiral round the crown. */
function foliage(shade: number): BufferGeometry {
  MathUtils.seededRandom(shade + 1);
  const jitter = (range: number): number => (MathUtils.seededRandom() - 0.5) * range;
  const leaves: BufferGeometry[] = [];
  for (let leaf = shade; leaf < LEAVES; leaf += GREENS.length) {
    const polar = Math.acos(1 - (2 * leaf + 1) / LEAVES);
    const radius = CROWN_RADIUS * (0.9 + 0.04 * shade + jitter(0.1));
    const stalk = new Object3D();
    stalk.position.setFromSphericalCoords(radius, polar, leaf * GOLDEN_ANGLE);
    stalk.lookAt(stalk.position.clone().multiplyScalar(2));
    stalk.rotateZ(jitter(2 * Math.PI)).rotateX(0.45 + jitter(0.9));
    stalk.scale.setScalar(0.024 + jitter(0.008));
    stalk.updateMatrix();
    leaves.push(leafBlade().applyMatrix4(stalk.matrix));
  }
  return mergeGeometries(leaves);
}

/** A leaf of length 1 along y, folded at its midrib. */
function leafBlade(): BufferGeometry {
  const outline = [
    [0, -0.5, 0],
    [0.3, -0.15, 0.1],
    [0.27, 0.27, 0.1],
    [0, 0.5, 0],
    [-0.27, 0.27, 0.1],
    [-0.3, -0.15, 0.1],
  ];
  const blade = new BufferGeometry().setFromPoints(outline.map((at) => new Vector3(...at)));
  blade.setIndex([0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5]).computeVertexNormals();
  return blade;
}
