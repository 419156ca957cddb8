import { Box3, CylinderGeometry, Scene, Vector3, type Mesh, type Object3D } from 'three';
import { carvedSolid } from './carved-solid.js';
import { block, finish, group, part } from './parts.js';

/** On the floor plan: from x, from z, to x, to z. In metres. */
type Rectangle = [number, number, number, number];

const WALL_HEIGHT = 2.6;
const DOOR_HEIGHT = 2.1;
const SILL_HEIGHT = 0.8;

const OUTLINE: Rectangle = [0, 0, 12, 8];
const ROOMS: Record<string, Rectangle> = {
  'Living room': [0.3, 0.3, 5.6, 7.7],
  Hall: [5.75, 3.1, 7.75, 7.7],
  Bathroom: [5.75, 0.3, 7.75, 2.95],
  Bedroom: [7.9, 0.3, 11.7, 4.4],
  Study: [7.9, 4.55, 11.7, 7.7],
};
/** Each opening, and the heading of its open leaf, which hinges at the corner given. */
const DOORS: Record<string, { opening: Rectangle; hinge: [number, number]; heading: number }> = {
  'Front door': { opening: [6.3, 7.7, 7.2, 8], hinge: [6.33, 7.68], heading: 65 },
  'Living room door': { opening: [5.6, 4.9, 5.75, 5.8], hinge: [5.58, 4.93], heading: 200 },
  'Bathroom door': { opening: [6.3, 2.95, 7.2, 3.1], hinge: [6.33, 2.93], heading: 70 },
  'Bedroom door': { opening: [7.75, 3.3, 7.9, 4.2], hinge: [7.92, 4.17], heading: 15 },
  'Study door': { opening: [7.75, 4.9, 7.9, 5.8], hinge: [7.92, 4.93], heading: -15 },
};
const WINDOWS: Rectangle[] = [
  [1.2, 7.7, 4.6, 8],
  [8.9, 7.7, 10.7, 8],
  [1.2, 0, 4.6, 0.3],
  [6.3, 0, 7.2, 0.3],
  [0, 1.4, 0.3, 3.3],
  [0, 4.9, 0.3, 6.8],
  [11.7, 1.4, 12, 3.3],
  [11.7, 4.9, 12, 6.8],
];

const plaster = finish('Plaster', '#ece7dd', 0.9);
const oak = finish('Oak', '#c39a66', 0.6);
const walnut = finish('Walnut', '#7a5236', 0.5);
const tile = finish('Tile', '#a9bcc0', 0.3);
const linen = finish('Linen', '#f2efe8', 1);
const wool = finish('Wool', '#4f7d7a', 1);
const glass = finish('Glass', '#a8d0e0', 0.05, { transparent: true, opacity: 0.3 });

/** A bungalow of five rooms with its roof off. Every part is a closed solid; y is up. */
export function house(): Scene {
  const rooms = Object.values(ROOMS).map((room) => raised(room, 0, WALL_HEIGHT));
  const doorways = Object.values(DOORS).map(({ opening }) => raised(opening, 0, DOOR_HEIGHT));
  const windows = WINDOWS.map((opening) => raised(opening, SILL_HEIGHT, DOOR_HEIGHT));
  const walls = carvedSolid([raised(OUTLINE, 0, WALL_HEIGHT)], [...rooms, ...doorways, ...windows]);
  const floors = Object.entries(ROOMS).map(([name, room]) =>
    slab(`${name} floor`, room, 0, 0.02, ['Hall', 'Bathroom'].includes(name) ? tile : oak),
  );
  return new Scene().add(
    slab('Foundation', [-0.6, -0.6, 12.6, 9.2], -0.25, 0, finish('Concrete', '#a8a59d', 0.9)),
    part('Walls', walls, plaster),
    group('Floors', ...floors),
    group('Doors', ...doorLeaves()),
    group('Windows', ...WINDOWS.map(pane)),
    group('Furniture', ...furniture()).translateY(0.02),
  );
}

function raised([x0, z0, x1, z1]: Rectangle, bottom: number, top: number): Box3 {
  return new Box3(new Vector3(x0, bottom, z0), new Vector3(x1, top, z1));
}

function slab(name: string, plan: Rectangle, bottom: number, top: number, material = oak): Mesh {
  const [x0, z0, x1, z1] = plan;
  const foot = new Vector3((x0 + x1) / 2, bottom, (z0 + z1) / 2);
  return block(name, [x1 - x0, top - bottom, z1 - z0], foot.toArray(), material);
}

function doorLeaves(): Mesh[] {
  return Object.entries(DOORS).map(([name, { hinge, heading }]) => {
    const leaf = block(name, [0.86, DOOR_HEIGHT - 0.05, 0.04], [hinge[0], 0.03, hinge[1]], walnut);
    leaf.rotateY((heading * Math.PI) / 180).translateX(0.43);
    return leaf;
  });
}

/** A sheet of glass in the middle of the wall's thickness. */
function pane([x0, z0, x1, z1]: Rectangle, index: number): Mesh {
  const [x, z] = [(x0 + x1) / 2, (z0 + z1) / 2];
  const plan: Rectangle =
    x1 - x0 > z1 - z0 ? [x0, z - 0.02, x1, z + 0.02] : [x - 0.02, z0, x + 0.02, z1];
  return slab(`Window ${index + 1}`, plan, SILL_HEIGHT, DOOR_HEIGHT, glass);
}

/** A block with a hollow in its top: a seat, a bath or a sink. */
function hollowed(name: string, outer: Box3, hollow: Box3, material = linen): Mesh {
  return part(name, carvedSolid([outer], [hollow]), material);
}

function roundTable(name: string, x: number, z: number, radius: number, height: number): Object3D {
  const stem = height - 0.04;
  return group(
    name,
    part('Stem', new CylinderGeometry(0.05, radius / 3, stem, 20), walnut, [x, stem / 2, z]),
    part('Top', new CylinderGeometry(radius, radius, 0.04, 40), walnut, [x, stem + 0.02, z]),
  );
}

function furniture(): Object3D[] {
  const stools = [-1, 1].flatMap((x) => [-1, 1].map((z) => [2.9 + 0.7 * x, 2.8 + 0.7 * z]));
  const sofa = raised([0.6, 4.7, 1.55, 7], 0, 0.78);
  const counter = raised([0.32, 0.32, 5.58, 0.95], 0, 0.78);
  const bath = raised([5.8, 0.35, 7.7, 1.15], 0, 0.58);
  return [
    hollowed('Sofa', sofa, raised([0.85, 4.9, 1.55, 6.8], 0.42, 0.78), wool),
    roundTable('Coffee table', 2.6, 5.85, 0.45, 0.4),
    roundTable('Dining table', 2.9, 2.8, 0.65, 0.74),
    ...stools.map(([x, z], index) => roundTable(`Stool ${index + 1}`, x, z, 0.2, 0.45)),
    hollowed('Kitchen counter', counter, raised([2.5, 0.42, 3.3, 0.85], 0.6, 0.78)),
    slab('Refrigerator', [4.9, 1, 5.58, 1.7], 0, 1.85, linen),
    hollowed('Bath', bath, raised([5.9, 0.45, 7.6, 1.05], 0.12, 0.58)),
    slab('Bed', [9.3, 0.35, 10.9, 2.4], 0, 0.45, linen),
    slab('Blanket', [9.3, 1, 10.9, 2.4], 0.45, 0.5, wool),
    slab('Wardrobe', [9.6, 3.78, 11.65, 4.38], 0, 2, walnut),
    slab('Bookcase', [9.3, 4.57, 11.2, 4.92], 0, 1.8, walnut),
    slab('Desk', [9, 6.9, 10.6, 7.65], 0, 0.74, linen),
    roundTable('Desk stool', 9.8, 6.5, 0.2, 0.45),
  ];
}
