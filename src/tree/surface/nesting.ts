import { boxHolds, type Box } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import { maxNorm, subtract, type Vec3 } from '../../geometry/vector.js';
import type { Shell } from './shells.js';
import { leastHeightOf, readFace } from './welded-mesh.js';
import { pointOver, windingsAt, type ShellMesh } from './windings.js';

/** How many faces of a shell are tested to decide whether it lies inside a shell that it may touch. */
const PROBES = 5;
/** Shells whose volumes differ by a smaller fraction may coincide, as a plug and its cavity do. */
const SAME_VOLUME = 2 ** -18;
/** Float32 rounding moves a face by less than this fraction of the largest coordinate. */
const ROUNDING = 2 ** -21;

/**
 * Finds which shells lie in which, and so which are cavities, buried or inside out. Flips those
 * that are inside out. Returns, for each shell, those around it from the outermost in.
 */
export function nestShells(mesh: ShellMesh): number[][] {
  const { shells, shellOf, facing } = mesh;
  // Of two shells that coincide, the cavity counts as the outer one.
  const sizes = shells.map(({ volume }) => Math.abs(volume) * (volume < 0 ? 1 + SAME_VOLUME : 1));
  const outerFirst = (a: number, b: number): number => sizes[b] - sizes[a] || a - b;
  const modelOf = (shell: number): number => mesh.parts[mesh.partOfShell[shell]].model;
  const containers = findContainers(mesh, outerFirst);
  const wasInward = shells.map(({ volume }) => volume < 0);
  const depthIn = (outers: number[]): number =>
    outers.reduce((sum, outer) => sum + (shells[outer].volume < 0 ? -1 : 1), 0);

  for (const index of [...shells.keys()].sort(outerFirst)) {
    const shell = shells[index];
    if (shell.isSheet) continue;
    const own = containers[index].filter((outer) => modelOf(outer) === modelOf(index));
    // If a whole part is inside out, so are its cavities.
    const outermost = own.find((outer) => sizes[outer] > sizes[index] * (1 + 2 * SAME_VOLUME));
    const isTurned = outermost !== undefined && wasInward[outermost] && !shells[outermost].isSheet;
    const isInward = wasInward[index] !== isTurned;
    const isCavity = isInward && (depthIn(own) > 0 || own.some((outer) => shells[outer].isSheet));
    shell.isInsideOut = isCavity !== wasInward[index];
    if (shell.isInsideOut) shell.volume *= -1;
    const depth = depthIn(containers[index].filter((outer) => shells[outer].isClosed));
    shell.isBuried = depth > (isCavity ? 1 : 0);
  }
  for (let face = 0; face < facing.length; face++) {
    if (shellOf[face] >= 0 && shells[shellOf[face]].isInsideOut) facing[face] *= -1;
  }
  return containers;
}

function findContainers(mesh: ShellMesh, outerFirst: (a: number, b: number) => number): number[][] {
  const { shells } = mesh;
  if (shells.length === 1) return [[]];
  const probeFaces = chooseProbeFaces(mesh);
  const unclosed = [...shells.keys()].filter((shell) => !shells[shell].isClosed);
  const hasClosed = unclosed.length < shells.length;

  return shells.map((shell, index) => {
    if (shell.isSheet) return [];
    const margin = marginOf(mesh, index);
    const votes = new Map<number, number>();
    for (const face of hasClosed ? probeFaces[index] : []) {
      // The point is just inside the shell, so the answer is certain even if the face lies on another shell.
      const point = pointOver(mesh, face, shell.volume < 0 ? margin : -margin);
      for (const outer of windingsAt(mesh, point).keys()) {
        votes.set(outer, (votes.get(outer) ?? 0) + 1);
      }
    }
    const around = [...votes.keys()].filter((at) => 2 * votes.get(at)! > probeFaces[index].length);
    // An open shell may be a piece of a cracked solid. Its box alone says if it holds a cavity.
    return [...around, ...(shell.volume < 0 ? unclosed : [])]
      .filter((outer) => outerFirst(outer, index) < 0)
      .filter((outer) => holdsBoxOf(shells[outer].bounds, shell, margin))
      .sort(outerFirst);
  });
}

/** How far rounding may have moved a shell's faces past those of another. */
export function marginOf(mesh: ShellMesh, shell: number): number {
  const { min, max } = mesh.shells[shell].bounds;
  const weldDistance = mesh.weldDistances[mesh.partOfShell[shell]];
  return 2 * Math.max(weldDistance, ROUNDING * maxNorm(subtract(max, min)));
}

/** A shell can lie in another only if this holds for the other's box. */
export function holdsBoxOf(bounds: Box, { bounds: { min, max } }: Shell, margin: number): boolean {
  const low = min.map((value) => value + margin) as Vec3;
  return boxHolds(bounds, low, max.map((value) => value - margin) as Vec3);
}

/** The widest face of each fifth of each shell, since the normal of a sliver says little. */
function chooseProbeFaces(mesh: ShellMesh): number[][] {
  const { shells, shellOf } = mesh;
  const chosen = shells.map((): number[] => []);
  const heights = new Float64Array(PROBES * shells.length).fill(-1);
  const seen = new Uint32Array(shells.length);
  const corners = blankCorners();
  shellOf.forEach((shell, face) => {
    if (shell < 0 || shells[shell].isSheet) return;
    const count = shells[shell].faces;
    const probe = Math.floor((Math.min(PROBES, count) * seen[shell]++) / count);
    const height = leastHeightOf(readFace(mesh, face, corners));
    if (height <= heights[PROBES * shell + probe]) return;
    heights[PROBES * shell + probe] = height;
    chosen[shell][probe] = face;
  });
  return chosen;
}
