// Measures an OBJ, STL or PLY file in Node: node examples/measure.js part.stl

import { openAsBlob } from 'node:fs';
import { AabbTree, plane, ray } from 'boxwood-bvh';
import { section } from 'boxwood-bvh/analysis';
import { partPrimitives, readMesh } from 'boxwood-bvh/formats';

const [path] = process.argv.slice(2);
if (!path) throw new Error('Name an OBJ, STL or PLY file');

const { parts } = await readMesh(await openAsBlob(path), { name: path, merge: true });
const surface = parts.find(({ kind }) => kind === 'triangles');
if (!surface) throw new Error(`${path} has no triangles`);
const tree = AabbTree.build(partPrimitives(surface));

const { min, max } = tree.bounds();
const centre = min.map((low, axis) => (low + max[axis]) / 2);
const up = [0, 0, 1];

console.log('Triangles:', tree.size);
console.log('The centre is inside:', tree.contains(centre));
console.log('From the centre to the surface:', tree.closestPoint(centre).distance);
console.log('From the centre straight up:', tree.firstIntersection(ray(centre, up))?.distance);
console.log('Area of the section at half height:', section(tree, plane(centre, up)).area);
