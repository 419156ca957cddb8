import * as THREE from 'three';
import {
  dataTexture,
  glowing,
  matte,
  meanOf,
  overhead,
  physical,
  pixelsOf,
  sceneOf,
  square,
  tracerOf,
} from './tracing.js';

/** The mean of a white ball in a uniform light of 1, which should hide it. */
export async function furnace(parameters, roughnesses) {
  const material = physical(parameters);
  const ball = new THREE.Mesh(new THREE.SphereGeometry(1, 48, 24), material);
  const tracer = tracerOf(sceneOf(1, ball), overhead(2), { bounces: 64 });
  const isOnBall = (_, at) => Math.hypot((at % 12) - 5.5, Math.floor(at / 12) - 5.5) < 5.5;
  const means = [];
  for (const roughness of roughnesses) {
    material.roughness = material.clearcoatRoughness = roughness;
    tracer.update();
    means.push(meanOf((await pixelsOf(tracer, 12, 128)).filter(isOnBall))[0]);
  }
  return means;
}

/** An 8 × 8 image of the middle 4 × 4 of a floor of albedo 0.5, under lights at a height of 2. */
export async function litFloor(kind) {
  const spot = new THREE.SpotLight('white', 10, 0, Math.PI / 6).translateZ(2).translateY(-1);
  const sun = new THREE.DirectionalLight('white', 3);
  sun.position.set(0, 3, 4);
  const lights = {
    point: [new THREE.PointLight('white', 10).translateZ(2)],
    many: Array.from({ length: 20 }, () => new THREE.PointLight('white', 0.5).translateZ(2)),
    spot: [spot],
    sun: [sun],
    // Scaled and mirrored, so that its area is not that of its geometry.
    area: [square(1, glowing(5), 2)].map((lamp) => (lamp.scale.set(-2, 2, 1), lamp)),
  }[kind];
  const tracer = tracerOf(sceneOf(0, square(20, matte(0.5)), ...lights), overhead(4, 1));
  return (await pixelsOf(tracer, 8, 256)).map(([red]) => red);
}

/** Every kind of lobe, under a lamp and a sky with a bright patch. */
function stillLife() {
  const ball = (x, y, material) =>
    new THREE.Mesh(new THREE.SphereGeometry(0.45, 12, 8), material)
      .translateX(x)
      .translateY(y)
      .translateZ(0.45);
  const lamp = square(1.5, glowing(3), 2.2).translateX(1);
  const scene = sceneOf(
    1,
    square(4, physical({ color: 'tan', roughness: 0.6 })),
    ball(-0.5, -0.5, physical({ color: 'gold', metalness: 1, roughness: 0.6 })),
    ball(0.5, -0.5, physical({ transmission: 1, thickness: 1, roughness: 0.7 })),
    ball(-0.5, 0.5, physical({ color: 'red', clearcoat: 1, clearcoatRoughness: 0.6 })),
    ball(0.5, 0.5, physical({ transmission: 1, roughness: 0.7 })),
    lamp,
  );
  const sky = Array.from({ length: 32 }, (_, texel) =>
    texel === 21 ? [3, 4, 6, 1] : [0.2, 0.2, 0.2, 1],
  );
  scene.environment = dataTexture(8, 4, sky.flat());
  scene.environmentRotation.set(0.3, 0.5, 0);
  return scene;
}

export async function bySampling(samplings) {
  const tracer = tracerOf(stillLife(), overhead(2, 1.5), { bounces: 4 });
  const images = [];
  for (const sampling of samplings) {
    tracer.settings.sampling = sampling;
    const pixels = await pixelsOf(tracer, 16, 256);
    const quadrant = (at) => Number(at % 16 >= 8) + 2 * Number(at >= 128);
    images.push(
      [0, 1, 2, 3].flatMap((own) => meanOf(pixels.filter((_, at) => quadrant(at) === own))),
    );
  }
  return images;
}

export async function placedStillLife(scale, shift) {
  const scene = stillLife();
  const camera = new THREE.PerspectiveCamera(50, 1, 0.1 * scale, 10 * scale);
  const group = new THREE.Group().add(...scene.children, camera.translateY(-3).translateZ(2));
  camera.rotation.x = 1.1;
  group.scale.setScalar(scale);
  group.rotation.set(0.2, 0.3, 0.4);
  group.position.setScalar(shift);
  scene.add(group).up.set(0, 0, 1);
  return (await pixelsOf(tracerOf(scene, camera, { ground: true }), 16, 32)).flat();
}

/** A slab of this thickness that hardly refracts, in front of a uniform light. */
export async function throughSlab(thickness) {
  const material = physical({
    transmission: 1,
    thickness: 1,
    roughness: 0,
    ior: 1,
    attenuationColor: new THREE.Color(0.9, 0.5, 0.1),
    attenuationDistance: 2,
  });
  const slab = new THREE.Mesh(new THREE.BoxGeometry(9, 9, thickness), material);
  return meanOf(await pixelsOf(tracerOf(sceneOf(1, slab), overhead(1)), 8, 16));
}

/** Where a lamp is seen through a tilted slab: the x of the middle of its image. */
export async function refractedLamp(tilt) {
  const glass = physical({ transmission: 1, thickness: 1, roughness: 0, ior: 1.5 });
  const slab = new THREE.Mesh(new THREE.BoxGeometry(9, 9, 1), glass).rotateY(tilt);
  const camera = overhead(2, 9);
  const tracer = tracerOf(sceneOf(0, slab, square(0.5, glowing(1), -6)), camera, { bounces: 2 });
  const pixels = await pixelsOf(tracer, 16, 64);
  const moment = meanOf(pixels.map(([red], at) => [red, (red * ((at % 16) - 7.5)) / 8, 0]));
  return { x: moment[1] / moment[0], passed: (moment[0] * 4) / 0.25 };
}
