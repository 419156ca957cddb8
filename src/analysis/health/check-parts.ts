import { SceneTree } from '../../tree/scene-tree.js';
import type { Surface } from '../../tree/surface/surface.js';
import { countFaces } from '../../tree/surface/world-mesh.js';
import { trianglePartsOf, type AnyTree, type ProgressOptions } from '../any-tree.js';
import { resolutionOfPart } from '../resolution.js';
import { surfaceOf, type WeldOptions } from '../surface-of.js';
import { checkCopies, surfaceOfParts } from './copies/check-copies.js';
import { ContactsBetween } from './copies/contacts-between.js';
import { nestedSurfaces, weldedParts } from './copies/dependent-parts.js';
import { findCopies, type JudgedPart } from './copies/find-copies.js';
import { checkSurface, type CheckOptions, type Checked } from './findings.js';
import { leastOf } from './pinches.js';

/** Unless copies make up this share of the faces, sorting them out costs more than it saves. */
const LEAST_SHARE = 1 / 4;

export interface CheckedParts {
  /** Each instance with triangles is in one of these. */
  pieces: Checked[];
  between: ContactsBetween;
}

/**
 * Checks a tree as one surface, except that the copies of a mesh share a check. A copy that is welded
 * to another instance, or may lie in or around one, is checked with the rest.
 */
export function checkParts(
  tree: AnyTree,
  limit: number,
  { weld, onProgress }: WeldOptions & ProgressOptions,
): CheckedParts {
  const parts = trianglePartsOf(tree).map((part) => ({
    part,
    weld: weld ?? resolutionOfPart(part),
  }));
  const options = { limit, pinchDistance: leastOf(parts.map((judged) => judged.weld)) };
  const between = new ContactsBetween(limit);
  const groups = independentCopies(parts);
  if (groups.length === 0 || !(tree instanceof SceneTree)) {
    return {
      pieces: [checkSurface(surfaceOf(tree, { weld }), { ...options, onProgress })],
      between,
    };
  }

  const copies = groups.flatMap((group, done) => {
    onProgress?.(done / groups.length / 2);
    return checkCopies(tree, group, options);
  });
  const pieces = withRest(tree, parts, copies, {
    ...options,
    onProgress: (share) => onProgress?.((1 + share) / 2),
  });
  pieces.sort((a, b) => a.surface.ids[0] - b.surface.ids[0]);
  return {
    pieces,
    between: between.search(
      tree,
      pieces.map(({ surface }) => surface),
    ),
  };
}

/** The groups of copies that are welded to no other instance. None if those are too few to matter. */
function independentCopies(parts: JudgedPart[]): JudgedPart[][] {
  const facesOf = (some: JudgedPart[]): number => countFaces(some.map(({ part }) => part));
  const least = LEAST_SHARE * facesOf(parts);
  if (facesOf(findCopies(parts).flat()) <= least) return [];
  const welded = weldedParts(parts);
  const groups = findCopies(parts.filter((judged) => !welded.has(judged)));
  return facesOf(groups.flat()) > least ? groups : [];
}

/** Adds a check of all the other instances, which takes over the copies that may be nested. */
function withRest(
  tree: SceneTree,
  parts: JudgedPart[],
  copies: Checked[],
  options: CheckOptions,
): Checked[] {
  const restBeside = (alone: Checked[]): Surface[] => {
    const done = new Set(alone.map(({ surface }) => surface.parts[0]));
    const rest = parts.filter(({ part }) => !done.has(part));
    return rest.length > 0 ? [surfaceOfParts(tree, rest)] : [];
  };
  const singles = restBeside(copies);
  const nested = nestedSurfaces([...singles, ...copies.map(({ surface }) => surface)]);
  const alone = copies.filter(({ surface }) => !nested.has(surface));
  const rest = alone.length < copies.length ? restBeside(alone) : singles;
  return [...alone, ...rest.map((surface) => checkSurface(surface, options))];
}
