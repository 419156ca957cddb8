import { addTo } from '../../geometry/multimap.js';
import type { Vec3 } from '../../index.js';
import { FileError } from '../file-error.js';
import { Fingerprint } from '../fingerprint.js';
import { checkLimit } from '../limits.js';
import { CORNERS_OF, type MaterialRange, type MeshFile, type MeshPart } from '../mesh-file.js';
import { completeNormals } from './complete-normals.js';
import { separateFarIslands } from './far-islands.js';
import { OriginChooser } from './origin-chooser.js';
import type { PolygonSoup, Run } from './polygon-soup.js';
import { countPrimitives, PrimitiveList } from './primitive-list.js';
import { VertexIndexer, type PositionsType } from './vertex-indexer.js';

/**
 * Some exporters start a group at every face. A tree and a draw call for each would be too slow.
 */
const MAX_PARTS = 5000;

/** Turns what a reader found into indexed parts. */
export function assembleParts(soup: PolygonSoup, merge: boolean): MeshFile {
  const { file, textures, warnings, unit, chordError } = soup;
  const total = countPrimitives(soup, soup.runs);
  checkLimit(file, 'primitives', total);
  completeNormals(soup);
  const { parts, fingerprint } = new Assembler(soup).assembleAll(merge);
  const lost = total - parts.reduce((sum, part) => sum + part.faces.length, 0);
  if (parts.length === 0) {
    const cause = lost > 0 ? 'every coordinate is NaN or infinite' : 'no face has three corners';
    throw new FileError(file, `no geometry found: ${cause}`);
  }
  if (lost > 0) {
    const kinds = [...new Set(soup.runs.map((run) => run.kind))].join(' and ');
    const reason = 'a coordinate is NaN or infinite';
    soup.leaveOut('notFinite', `${lost} of ${total} ${kinds} left out: ${reason}.`);
  }
  const materialLibraries = [...soup.materialLibraries];
  const leftOut = [...soup.leftOut];
  return {
    parts,
    materialLibraries,
    textures,
    warnings,
    leftOut,
    ...(unit && { unit }),
    ...(chordError && { chordError }),
    ...(fingerprint && { fingerprint }),
  };
}

function runsByPart(soup: PolygonSoup, merge: boolean): Run[][] {
  if (!merge) {
    const parts = groupBy(soup.runs, (run) => `${run.kind} ${run.part}`);
    if (parts.length <= MAX_PARTS) return parts;
    soup.warnings.push(`Its ${parts.length} groups were joined, as there are over ${MAX_PARTS}.`);
  }
  return groupBy(soup.runs, (run) => run.kind);
}

const hasPrimitives = (part: MeshPart): boolean => part.faces.length > 0;

class Assembler {
  private readonly indexer: VertexIndexer;
  private readonly origins: OriginChooser;

  constructor(private readonly soup: PolygonSoup) {
    this.indexer = new VertexIndexer(soup);
    this.origins = new OriginChooser(soup);
  }

  assembleAll(merge: boolean): Pick<MeshFile, 'parts' | 'fingerprint'> {
    const groups = runsByPart(this.soup, merge);
    const whole = groups.map((runs) => this.assemble(runs));
    const placed = whole.map(({ origin }, at) => ({ runs: groups[at], origin }));
    const pieces = separateFarIslands(this.soup, placed);
    const parts = whole.flatMap((part, at) => {
      if (!pieces[at]) return part;
      if (merge) return this.assemble(groups[at], part.origin, Float64Array);
      return pieces[at].map(({ runs, origin }) => this.assemble(runs, origin));
    });
    // Splitting a part, here or in its reader, does not change the file's fingerprint.
    const unsplit = groupBy(groups.flat(), (run) => `${run.kind} ${this.soup.wholeOf(run.part)}`);
    const wasSplit = unsplit.length < groups.length;
    const hashed = wasSplit ? unsplit.map((runs) => this.assemble(runs)) : whole;
    const isSplit = !merge && (wasSplit || pieces.some(Boolean));
    const fingerprint = isSplit ? fingerprintOfParts(hashed.filter(hasPrimitives)) : undefined;
    return { parts: parts.filter(hasPrimitives), fingerprint };
  }

  private assemble(runs: Run[], origin?: Vec3, Positions: PositionsType = Float32Array): MeshPart {
    const [{ kind, part }] = runs;
    const list = new PrimitiveList(this.soup, kind, countPrimitives(this.soup, runs));
    const materials: MaterialRange[] = [];
    for (const sameMaterial of groupBy(runs, (run) => run.material)) {
      const start = list.count;
      for (const run of sameMaterial) list.addRun(run);
      const count = list.count - start;
      if (count > 0) materials.push({ name: sameMaterial[0].material, start, count });
    }
    const corners = list.corners.subarray(0, list.count * CORNERS_OF[kind]);
    const arrays = this.indexer.index(
      kind,
      corners,
      origin ?? this.origins.originOf(corners),
      Positions,
    );
    const { roundingSteps } = this.soup;
    if (roundingSteps.size > 0) {
      arrays.rounding.step = runs.reduce(
        (most, run) => Math.max(most, roundingSteps.get(run.part)!),
        0,
      );
    }
    return {
      name: runs.every((run) => run.part === part) ? part : '',
      kind,
      ...arrays,
      faces: list.faces.subarray(0, list.count),
      materials,
    };
  }
}

function fingerprintOfParts(parts: MeshPart[]): string {
  const fingerprint = new Fingerprint();
  for (const part of parts) {
    fingerprint.add(part, [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...part.origin, 1]);
  }
  return fingerprint.toString();
}

function groupBy(runs: Run[], keyOf: (run: Run) => string): Run[][] {
  const groups = new Map<string, Run[]>();
  for (const run of runs) addTo(groups, keyOf(run), run);
  return [...groups.values()];
}
