import { DoubleSide, PlaneGeometry, Scene, SphereGeometry } from 'three';
import { block, finish, group, part } from './parts.js';

const QUARTER = Math.PI / 2;

/** A room of side 2, open towards +z and lit by a panel in its ceiling. */
export function cornellRoom(): Scene {
  const white = finish('White paint', '#dedbd4', 1, { side: DoubleSide });
  const red = finish('Red paint', '#cf3f36', 1, { side: DoubleSide });
  const green = finish('Green paint', '#62b254', 1, { side: DoubleSide });
  const lamp = finish('Lamp', '#000000', 1, { emissive: '#ffeed6', emissiveIntensity: 18 });
  const steel = finish('Steel', '#eeeeee', 0.08, { metalness: 1 });
  const wall = (): PlaneGeometry => new PlaneGeometry(2, 2);

  const tall = block('Tall block', [0.6, 1.2, 0.6], [-0.35, 0, -0.3], white).rotateY(0.32);
  const short = block('Short block', [0.6, 0.6, 0.6], [0.37, 0, 0.33], white).rotateY(-0.3);
  return new Scene().add(
    group(
      'Room',
      part('Floor', wall().rotateX(-QUARTER), white),
      part('Ceiling', wall().rotateX(QUARTER), white, [0, 2, 0]),
      part('Back wall', wall(), white, [0, 1, -1]),
      part('Left wall', wall().rotateY(QUARTER), red, [-1, 1, 0]),
      part('Right wall', wall().rotateY(-QUARTER), green, [1, 1, 0]),
    ),
    part('Light panel', new PlaneGeometry(0.56, 0.46).rotateX(QUARTER), lamp, [0, 1.99, 0]),
    tall,
    short,
    part('Ball', new SphereGeometry(0.2, 40, 20), steel, [0.37, 0.8, 0.33]),
  );
}
