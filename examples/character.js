// A character controller: an upright capsule that walks and jumps in a SceneTree. Y is up.

import { capsule, sphere } from 'boxwood-bvh';
import { MathUtils, Matrix4, Vector3 } from 'three';

export const RADIUS = 0.4;
export const HEIGHT = 1.7;
/** The capsule's round end rides over a step, so this must be less than the radius. */
const MAX_STEP = 0.3;
/** The least `normal.y` of a slope that the character can stand on. */
const MIN_GROUND_Y = Math.cos(MathUtils.degToRad(45));
const [GRAVITY, JUMP_SPEED] = [20, 7];
/** Ground within this distance counts as touched. */
const GROUND_MARGIN = 1e-4;
const DOWN = [0, -1, 0];

export class Character {
  /** The capsule's lowest point. */
  position = new Vector3();
  verticalSpeed = 0;
  /** The contact that the character stands on, or null in the air. */
  ground = null;
  /** `position` in the coordinates of the ground's instance. */
  #onGround = new Vector3();

  constructor(world) {
    this.world = world;
  }

  teleport(position) {
    this.position.copy(position);
    this.verticalSpeed = 0;
    this.ground = null;
  }

  /** Call this after you have moved the world's instances. `velocity` is horizontal. */
  step(seconds, velocity, wantsJump = false) {
    if (this.ground) {
      const carried = this.#onGround.applyMatrix4(this.#groundMatrix());
      this.#slide(carried.sub(this.position));
    }
    this.#pushOut();

    const startY = this.position.y;
    this.#slide(velocity.clone().multiplyScalar(seconds), { isWalking: true });
    if (this.ground && wantsJump) {
      this.ground = null;
      this.verticalSpeed = JUMP_SPEED;
    }
    if (this.ground) this.#followGround(MAX_STEP + Math.max(this.position.y - startY, 0));
    if (!this.ground) this.#fall(seconds);
    if (this.ground) {
      this.verticalSpeed = 0;
      this.#onGround.copy(this.position).applyMatrix4(this.#groundMatrix().invert());
    }
  }

  #shape(radius = RADIUS) {
    const { x, y, z } = this.position;
    return capsule([x, y + RADIUS, z], [x, y + HEIGHT - RADIUS, z], radius);
  }

  #groundMatrix() {
    return new Matrix4().fromArray(this.world.instances[this.ground.instance].matrix);
  }

  /**
   * Sweeps never enter a surface, but a moving instance can run into the character. If there is no
   * room to give way, the overlap stays, and it is for your game to say what being crushed means.
   */
  #pushOut() {
    const push = new Vector3();
    for (const contact of this.world.contacts(this.#shape())) {
      const normal = new Vector3(...contact.normal);
      push.addScaledVector(normal, Math.max(contact.depth - push.dot(normal), 0));
    }
    this.#slide(push);
  }

  /** Moves up to the first hit, and returns it. `motion` is left holding the rest of the way. */
  #advance(motion) {
    const far = motion.length();
    const hit = this.world.sweep(this.#shape(), motion.toArray(), { far });
    const fraction = hit ? hit.distance / far : 1;
    this.position.addScaledVector(motion, fraction);
    motion.multiplyScalar(1 - fraction);
    return hit;
  }

  /** Moves by `motion`, along whatever is in the way. */
  #slide(motion, { isWalking = false, isFalling = false } = {}) {
    const wanted = motion.clone();
    const previous = new Vector3();
    // Turning back against the wanted direction would make the character shake in a corner.
    for (let turns = 0; turns < 5 && motion.dot(wanted) > 1e-12; turns++) {
      const hit = this.#advance(motion);
      if (!hit || (isFalling && this.#isGround(hit))) return;
      const normal = new Vector3(...hit.normal);
      if (isWalking && this.#isGround(hit)) {
        // Go up the slope or the step, with the same heading.
        motion.y -= motion.dot(normal) / normal.y;
        continue;
      }
      // To a walker, a slope that is too steep is a wall.
      if (isWalking) normal.setY(0).normalize();
      motion.projectOnPlane(normal);
      // Between two surfaces, the only way on is along their crease.
      if (motion.dot(previous) < -1e-9) motion.projectOnVector(previous.cross(normal));
      previous.copy(normal);
    }
  }

  /** Keeps the character on the way down a slope or a stair, if that is within `reach`. */
  #followGround(reach) {
    const { y } = this.position;
    this.#advance(new Vector3(0, -reach, 0));
    this.ground = this.#findGround();
    if (!this.ground) this.position.y = y;
  }

  #fall(seconds) {
    this.verticalSpeed -= GRAVITY * seconds;
    const motion = new Vector3(0, this.verticalSpeed * seconds, 0);
    if (this.verticalSpeed > 0) {
      if (this.#advance(motion)) this.verticalSpeed = 0;
    } else {
      this.#slide(motion, { isFalling: true });
      this.ground = this.#findGround();
    }
  }

  /** A sweep gives one hit, but at the foot of a steep slope the character touches two things. */
  #findGround() {
    const contacts = this.world.contacts(this.#shape(RADIUS + GROUND_MARGIN));
    return contacts.find((contact) => this.#isGround(contact)) ?? null;
  }

  #isGround({ point, normal }) {
    if (normal[1] >= MIN_GROUND_Y) return true;
    if (point[1] > this.position.y + MAX_STEP) return false;
    // On the edge of a step, the normal leans as it does on a steep slope. To tell the two apart,
    // drop a small ball just beyond the contact.
    const above = [point[0] - 0.02 * normal[0], point[1] + 0.05, point[2] - 0.02 * normal[2]];
    const tread = this.world.sweep(sphere(above, 0.001), DOWN, { far: 0.1, side: 'front' });
    return tread !== null && tread.normal[1] >= MIN_GROUND_Y;
  }
}

/** Where a camera that looks at `target` from `wanted` must be, to have no wall in between. */
export function unobstructedView(world, target, wanted, clearance = 0.25) {
  const boom = wanted.clone().sub(target);
  const far = boom.length();
  const hit = world.sweep(sphere(target.toArray(), clearance), boom.toArray(), { far });
  return boom.setLength(hit?.distance ?? far).add(target);
}
