import { AabbTree, SceneTree } from 'boxwood-bvh';
import { geometryPrimitives } from 'boxwood-bvh/three';
import fc from 'fast-check';
import { BoxGeometry, MathUtils, Matrix4, Mesh, PlaneGeometry, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { meshes, movePlatform, platform } from '../../examples/capsule-level.js';
import { Character, HEIGHT, RADIUS, unobstructedView } from '../../examples/character.js';

const STEP = 1 / 60;
const STILL = new Vector3();
const EAST = new Vector3(4, 0, 0);
const WEST = new Vector3(-4, 0, 0);

const floor = () => new PlaneGeometry(60, 60, 40, 40).rotateX(-Math.PI / 2);
/** A box that is 8 wide in z. */
const block = (left, right, bottom, top) =>
  new BoxGeometry(right - left, top - bottom, 8).translate(
    (left + right) / 2,
    (bottom + top) / 2,
    0,
  );
/** A plane through the origin that rises with x. */
const slope = (degrees) => floor().rotateZ(MathUtils.degToRad(degrees));
const treeOf = (geometry) => AabbTree.build(geometryPrimitives(new Mesh(geometry)));
const worldOf = (...geometries) =>
  new SceneTree(geometries.map((geometry) => ({ tree: treeOf(geometry) })));

/** Returns where the character was after each step. */
function run(character, seconds, velocity = STILL, beforeStep = (time) => void time) {
  return Array.from({ length: Math.round(seconds / STEP) }, (_, at) => {
    beforeStep((at + 1) * STEP);
    character.step(STEP, velocity);
    return { ...character.position, isOnGround: character.ground !== null };
  });
}

function dropped(world, x, y, z = 0) {
  const character = new Character(world);
  character.teleport(new Vector3(x, y, z));
  run(character, 1);
  return character;
}

const near = (x, y, z) => [x, y, z].map((value) => expect.closeTo(value, 5));
const placeOf = (character) => character.position.toArray();
const isAlwaysOnGround = (path) => path.every(({ isOnGround }) => isOnGround);

test('it crosses the inner edges of a floor at full speed', () => {
  const character = dropped(worldOf(floor()), 0, 1);
  expect(isAlwaysOnGround(run(character, 3, new Vector3(4, 0, 3)))).toBe(true);
  expect(placeOf(character)).toEqual(near(12, 0, 9));
});

test('a thin floor and a thin wall stop it at any speed', () => {
  const character = new Character(worldOf(floor(), slope(90)));
  character.teleport(new Vector3(-9, 20, 0));
  character.verticalSpeed = -1e5;
  run(character, STEP);
  run(character, STEP, new Vector3(1e5, 0, 0));
  expect(placeOf(character)).toEqual(near(-RADIUS, 0, 0));
});

test('it slides along a wall', () => {
  const character = dropped(worldOf(floor(), slope(90)), -1, 0);
  run(character, 2, new Vector3(3, 0, 2));
  expect(placeOf(character)).toEqual(near(-RADIUS, 0, 4));
});

test.each([30, 90, 140])('it comes to rest in a corner of %d°', (degrees) => {
  const half = MathUtils.degToRad(degrees / 2);
  const walls = [half, -half].map((angle) => new PlaneGeometry(40, 9).rotateY(angle));
  const character = dropped(worldOf(floor(), ...walls), -4, 0, 0.2);
  for (const { x, y, z } of run(character, 4, EAST).slice(-20))
    expect([x, y, z]).toEqual(near(-RADIUS / Math.sin(half), 0, 0));
});

test.each([10, 30, 44])('it stands on a slope of %d°, and walks up and down it', (degrees) => {
  const character = dropped(worldOf(slope(degrees)), 0, 1);
  const height = RADIUS / Math.cos(MathUtils.degToRad(degrees)) - RADIUS;
  run(character, 3);
  expect(placeOf(character)).toEqual(near(0, height, 0));
  expect(isAlwaysOnGround(run(character, 1, new Vector3(4, 0, 2)))).toBe(true);
  const rise = 4 * Math.tan(MathUtils.degToRad(degrees));
  expect(placeOf(character)).toEqual(near(4, height + rise, 2));
  expect(isAlwaysOnGround(run(character, 1, WEST))).toBe(true);
  expect(placeOf(character)).toEqual(near(0, height, 2));
});

test.each([46, 60, 80])('it slides off a slope of %d°, and cannot walk back up', (degrees) => {
  const angle = MathUtils.degToRad(degrees);
  const character = dropped(worldOf(floor(), slope(degrees)), 0.5, 0.5 * Math.tan(angle) + 2);
  run(character, 2);
  const foot = near(-RADIUS * Math.tan(angle / 2), 0, 0);
  expect(placeOf(character)).toEqual(foot);
  expect(isAlwaysOnGround(run(character, 1, EAST))).toBe(true);
  expect(placeOf(character)).toEqual(foot);
});

test.each([0.5, 4, 8])('it walks up and down stairs at %d m/s, on the ground', (speed) => {
  const stairs = [0, 1, 2, 3, 4, 5].map((at) => block(1 + 0.3 * at, 9, 0, 0.25 * (at + 1)));
  const character = dropped(worldOf(floor(), ...stairs), 0, 0);
  const up = run(character, 4 / speed, new Vector3(speed, 0, speed / 4));
  expect(placeOf(character)).toEqual(near(4, 1.5, 1));
  const down = run(character, 4 / speed, new Vector3(-speed, 0, 0));
  expect(placeOf(character)).toEqual(near(0, 0, 1));
  expect(isAlwaysOnGround([...up, ...down])).toBe(true);
});

test('it stands still on the edge of a step', () => {
  const character = dropped(worldOf(floor(), block(0, 2, 0, 0.25)), -0.32, 1);
  run(character, 1);
  expect(placeOf(character)).toEqual(near(-0.32, 0.25 + 0.24 - RADIUS, 0));
});

test('a high step stops it, until it jumps', () => {
  const character = dropped(worldOf(floor(), block(1, 9, 0, 0.35)), 0, 0);
  run(character, 1, EAST);
  expect(placeOf(character)).toEqual(near(1 - Math.sqrt(RADIUS ** 2 - 0.05 ** 2), 0, 0));
  character.step(STEP, EAST, true);
  run(character, 1, EAST);
  expect(character.position.y).toBeCloseTo(0.35, 5);
});

test('it falls from a ledge', () => {
  const character = dropped(worldOf(floor(), block(-2, 1, 0, 2)), 0, 2);
  expect(isAlwaysOnGround(run(character, 2, EAST))).toBe(false);
  expect(placeOf(character)).toEqual(near(8, 0, 0));
});

test('it jumps only from the ground, and a ceiling ends the jump', () => {
  const peakOf = (world) => {
    const character = dropped(world, 0, 0);
    const heights = Array.from({ length: 120 }, () => {
      character.step(STEP, STILL, true);
      return character.position.y;
    });
    return Math.max(...heights);
  };
  // v² / 2g, less half a step at the first speed.
  expect(peakOf(worldOf(floor()))).toBeCloseTo(7 ** 2 / 40 - 3.5 * STEP, 2);
  expect(peakOf(worldOf(floor(), block(-2, 2, 2, 3)))).toBeCloseTo(2 - HEIGHT, 5);
});

test('a platform carries it up, down, along and around', () => {
  const world = worldOf(block(-2, 2, -1, 0));
  const character = dropped(world, 1, 0, 0.5);
  const matrix = new Matrix4();
  const path = run(character, 4, STILL, (time) => {
    matrix.makeRotationY(time).setPosition(3 * time, 2 * Math.sin(3 * time), 0);
    world.setMatrix(0, matrix.elements);
  });
  expect(isAlwaysOnGround(path)).toBe(true);
  expect(placeOf(character)).toEqual(near(...new Vector3(1, 0, 0.5).applyMatrix4(matrix)));
});

test('a moving wall pushes it, and a platform does not carry it through a wall', () => {
  const world = worldOf(floor(), block(-2, -1, 0, 3));
  const character = dropped(world, 0, 0);
  const move = (index, speed) => (time) =>
    world.setMatrix(index, new Matrix4().makeTranslation(speed * time, 0, 0).elements);
  run(character, 2, STILL, move(1, 2));
  expect(placeOf(character)).toEqual(near(3 + RADIUS, 0, 0));
  run(character, 1, STILL, move(0, -2));
  expect(placeOf(character)).toEqual(near(3 + RADIUS, 0, 0));
});

test('the camera stops short of a wall', () => {
  const world = worldOf(floor(), block(2, 3, 0, 9));
  const view = (x) => unobstructedView(world, new Vector3(0, 1, 0), new Vector3(x, 9, 0), 0.25);
  expect(view(8).toArray()).toEqual(near(1.75, 2.75, 0));
  expect(view(-8).toArray()).toEqual(near(-8, 9, 0));
});

test("on random walks through the example's level, it never enters a surface or leaps", () => {
  const world = new SceneTree(
    meshes.map((mesh) => ({ tree: treeOf(mesh.geometry), matrix: mesh.matrix.elements })),
  );
  function placePlatform(time) {
    movePlatform(time);
    world.setMatrix(meshes.indexOf(platform), platform.matrix.elements);
  }
  // The platform may press the character against the terrace, so only the rest is checked.
  const faces = meshes
    .filter((mesh) => mesh !== platform)
    .flatMap(({ geometry, matrix }) => {
      const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
      const placed = position.clone().applyMatrix4(matrix);
      return Array.from({ length: placed.count / 3 }, (_, at) =>
        new Triangle().setFromAttributeAndIndices(placed, 3 * at, 3 * at + 1, 3 * at + 2),
      );
    });
  const closest = new Vector3();
  const clearanceAt = (centre) =>
    Math.min(...faces.map((face) => face.closestPointToPoint(centre, closest).distanceTo(centre)));

  const coordinate = fc.integer({ min: -70, max: 70 }).map((tenths) => tenths / 10);
  const legs = fc.array(fc.tuple(fc.nat(359), fc.boolean()), { minLength: 6, maxLength: 6 });
  const walk = fc.property(coordinate, coordinate, legs, (x, z, turns) => {
    placePlatform(0);
    const character = dropped(world, x, 4, z);
    turns.forEach(([degrees, jumps], leg) => {
      const velocity = EAST.clone().applyAxisAngle(
        new Vector3(0, 1, 0),
        degrees * MathUtils.DEG2RAD,
      );
      for (let at = 0; at < 30; at++) {
        placePlatform((30 * leg + at) * STEP);
        const before = character.position.clone();
        character.step(STEP, velocity, jumps && at === 0);
        if (character.position.y > -1)
          expect(character.position.distanceTo(before)).toBeLessThan(0.4);
      }
      for (const height of [RADIUS, HEIGHT - RADIUS]) {
        const centre = new Vector3(0, height, 0).add(character.position);
        // This is the highest bump that a sweep may slide through.
        expect(clearanceAt(centre)).toBeGreaterThan(RADIUS - RADIUS / 1024);
      }
    });
  });
  fc.assert(walk, { seed: 1, numRuns: 40 });
});
