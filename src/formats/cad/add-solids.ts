import { NO_VALUE } from '../mesh/attribute.js';
import type { PolygonSoup } from '../mesh/polygon-soup.js';
import { flipSaggingEdges } from './flip-edges.js';
import type { ProductStructure } from './product-names.js';
import { splitIntoSolids } from './split-into-solids.js';

/** What `occt-import-js` returns. Its meshes are already placed, and its colours are linear. */
export interface OcctResult {
  success: boolean;
  root: OcctNode;
  meshes: OcctMesh[];
}

interface OcctNode {
  name: string;
  meshes: number[];
  children: OcctNode[];
}

interface OcctMesh {
  name: string;
  color?: number[];
  /** The triangles of each face of the solid. */
  brep_faces: { first: number; last: number; color: number[] | null }[];
  attributes: { position: { array: number[] }; normal?: { array: number[] } };
  index: { array: number[] };
}

/** What Open CASCADE calls a shape that has no name in its file. */
const PLACEHOLDER_NAME = /^(SOLID|SHELL|COMPOUND|FACE|=>.*)?$/;

/** Adds each solid or shell to the soup as a part. */
export function addSolids(
  soup: PolygonSoup,
  { root, meshes }: OcctResult,
  format: 'STEP' | 'IGES',
  products?: ProductStructure,
): void {
  soup.normals.isPerVertex = true;
  const visit = (node: OcctNode, inherited: string): void => {
    const nameOf = ({ name }: { name: string }): string =>
      PLACEHOLDER_NAME.test(name) ? '' : name;
    const name = nameOf(node) || inherited;
    const own = node.meshes.map((index) => meshes[index]);
    const faceCounts = own.map((mesh) => mesh.brep_faces.length);
    const partNames = own.every(nameOf) ? undefined : products?.partNames(node.name, faceCounts);
    own.forEach((mesh, at) =>
      addMesh(soup, mesh, nameOf(mesh) || partNames?.[at] || name, format === 'IGES'),
    );
    for (const child of node.children) visit(child, name);
  };
  visit(root, 'Part');

  const faces = meshes.flatMap((mesh) => mesh.brep_faces);
  const lost = faces.filter(({ first, last }) => last < first).length;
  if (lost > 0) {
    const warning = `${lost} of ${faces.length} faces could not be tessellated, and were left out.`;
    soup.leaveOut('unsupported', warning);
  }
}

/** @param mayHoldSeveral Whether the mesh may be the loose faces of several solids. */
function addMesh(soup: PolygonSoup, mesh: OcctMesh, name: string, mayHoldSeveral: boolean): void {
  const { position, normal } = mesh.attributes;
  const positions = position.array;
  const firstVertex = soup.vertexCount;
  soup.startPart(name);
  for (let at = 0; at < positions.length; at += 3) {
    soup.addVertex(positions[at], positions[at + 1], positions[at + 2]);
    for (let axis = 0; axis < 3; axis++) soup.normals.values.push(normal?.array[at + axis] ?? 0);
  }
  const coincide = (a: number, b: number): boolean =>
    [0, 1, 2].every(
      (axis) => Math.abs(positions[3 * a + axis] - positions[3 * b + axis]) < CONFUSION,
    );
  const solids = mayHoldSeveral
    ? splitIntoSolids(positions, mesh.index.array, mesh.brep_faces)
    : [];
  const laterStarts = new Set(solids.slice(1).map(([first]) => first));
  for (const face of mesh.brep_faces) {
    if (laterStarts.has(face)) soup.splitPart(name);
    flipSaggingEdges(positions, mesh.index.array, face, soup.chordError! / 4);
    const linear = face.color ?? mesh.color;
    const color = linear ? soup.colors.add(linear.map(toSrgb)) : NO_VALUE;
    for (let triangle = face.first; triangle <= face.last; triangle++) {
      const [a, b, c] = mesh.index.array.slice(3 * triangle, 3 * triangle + 3);
      // The pole of a sphere or the tip of a cone is an edge of no length, and not a fault of the part.
      if (coincide(a, b) || coincide(b, c) || coincide(c, a)) continue;
      for (const vertex of [a, b, c]) {
        if (linear) soup.colors.assign(soup.corners.length, color);
        soup.corners.push(firstVertex + vertex);
      }
      soup.endElement('triangles');
    }
  }
}

/** Open CASCADE takes points that are nearer than this, in millimetres, to be one. */
const CONFUSION = 1e-7;

const toSrgb = (linear: number): number =>
  linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055;
