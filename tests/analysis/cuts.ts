import { plane } from 'boxwood-bvh';
import { block, turned } from './solids.js';

export const level = (z, up = 1) => plane([0, 0, z], [0, 0, up]);

export const kinds = ({ loops }) =>
  loops.map(({ closed, holeIn }) => (closed ? (holeIn === null ? 'solid' : 'hole') : 'open'));

export const hollow = (inner = turned) => [
  ...block([0, 0, 0], [3, 3, 3]),
  ...inner(block([1, 1, 1], [2, 2, 2])),
];
