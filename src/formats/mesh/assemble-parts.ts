import { MAX_COORDINATE } from '../../index.js';
import { FileError } from '../file-error.js';
import { checkLimit } from '../limits.js';
import { CORNERS_OF, type MaterialRange, type MeshFile, type MeshPart } from '../mesh-file.js';
import { completeNormals } from './complete-normals.js';
import type { PolygonSoup, Run } from './polygon-soup.js';
import { countPrimitives, PrimitiveList } from './primitive-list.js';
import { VertexIndexer } from './vertex-indexer.js';

/** Some exporters start a group at every face. A tree and a draw call for each would crawl. */
const MOST_PARTS = 5000;

/** Turns what a reader found into indexed float32 parts. */
export function assembleParts(soup: PolygonSoup, merge: boolean): MeshFile {
  const { file, materialLibraries, textures, warnings } = soup;
  const total = countPrimitives(soup, soup.runs);
  checkLimit(file, 'primitives', total);
  completeNormals(soup);
  const indexer = new VertexIndexer(soup);
  const isSound = findSoundVertices(soup);

  const parts = runsByPart(soup, merge)
    .map((runs) => assemblePart(soup, runs, isSound, indexer))
    .filter((part) => part.faces.length > 0);
  const lost = total - parts.reduce((sum, part) => sum + part.faces.length, 0);
  if (parts.length === 0) {
    const cause = lost > 0 ? 'every coordinate is NaN or infinite' : 'no face has three corners';
    throw new FileError(file, `no geometry found: ${cause}`);
  }
  if (lost > 0) {
    const kinds = [...new Set(soup.runs.map((run) => run.kind))].join(' and ');
    warnings.push(`${lost} of ${total} ${kinds} left out: a coordinate is NaN or infinite.`);
  }
  return { parts, materialLibraries, textures, warnings };
}

function runsByPart(soup: PolygonSoup, merge: boolean): Run[][] {
  if (!merge) {
    const parts = groupBy(soup.runs, (run) => `${run.kind} ${run.part}`);
    if (parts.length <= MOST_PARTS) return parts;
    soup.warnings.push(`Its ${parts.length} groups were joined, as there are over ${MOST_PARTS}.`);
  }
  return groupBy(soup.runs, (run) => run.kind);
}

function assemblePart(
  soup: PolygonSoup,
  runs: Run[],
  isSound: Uint8Array | null,
  indexer: VertexIndexer,
): MeshPart {
  const [{ kind, part }] = runs;
  const list = new PrimitiveList(soup, isSound, kind, countPrimitives(soup, runs));
  const materials: MaterialRange[] = [];
  for (const sameMaterial of groupBy(runs, (run) => run.material)) {
    const start = list.count;
    for (const run of sameMaterial) list.addRun(run);
    const count = list.count - start;
    if (count > 0) materials.push({ name: sameMaterial[0].material, start, count });
  }
  return {
    name: runs.every((run) => run.part === part) ? part : '',
    kind,
    ...indexer.index(list.corners.subarray(0, list.count * CORNERS_OF[kind])),
    faces: list.faces.subarray(0, list.count),
    materials,
  };
}

/** Null if every vertex is sound. Half the limit leaves room for subtracting the origin. */
function findSoundVertices({ positions, vertexCount }: PolygonSoup): Uint8Array | null {
  const largest = MAX_COORDINATE / 2;
  let isSound: Uint8Array | null = null;
  for (let at = 0; at < positions.length; at++) {
    if (Math.abs(positions.items[at]) <= largest) continue;
    isSound ??= new Uint8Array(vertexCount).fill(1);
    isSound[Math.floor(at / 3)] = 0;
  }
  return isSound;
}

function groupBy(runs: Run[], keyOf: (run: Run) => string): Run[][] {
  const groups = new Map<string, Run[]>();
  for (const run of runs) {
    const group = groups.get(keyOf(run));
    if (group) group.push(run);
    else groups.set(keyOf(run), [run]);
  }
  return [...groups.values()];
}
