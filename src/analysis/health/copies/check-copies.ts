// Copies of a mesh have the same faults, except that each is judged to its own distance. So one of
// them is checked at the least and at the greatest of those distances, relative to each copy's size.
// If the two checks agree, they stand for all the copies. Otherwise the range is halved.

import { invertMatrix, maxScaleOf, transformDirection } from '../../../geometry/matrix.js';
import { vectorAt } from '../../../geometry/position-table.js';
import { blankVector } from '../../../geometry/vector.js';
import type { Instance } from '../../../tree/scene-tree.js';
import { closeSeams } from '../../../tree/surface/close-seams.js';
import type { Surface } from '../../../tree/surface/surface.js';
import { placeParts } from '../../../tree/surface/world-mesh.js';
import type { AnyTree } from '../../any-tree.js';
import { surfaceOfMesh } from '../../surface-of.js';
import { checkSurface, type CheckOptions, type Checked, type Findings } from '../findings.js';
import type { JudgedPart } from './find-copies.js';
import { surfacePlacer } from './place-surface.js';

/** Halving a range of fewer copies would take about as many checks as they have members. */
const LEAST_HALVED = 6;

export function surfaceOfParts(tree: AnyTree, parts: JudgedPart[]): Surface {
  const mesh = placeParts(parts.map(({ part }) => part));
  return surfaceOfMesh(
    tree,
    closeSeams(
      mesh,
      parts.map(({ weld }) => weld),
    ),
  );
}

/** The first copy's surface at the least or the greatest distances of a range, and its check once made. */
interface End {
  surface: Surface;
  options: CheckOptions;
  checked?: Checked;
}

/** Checks each copy as if it stood alone. */
export function checkCopies(tree: AnyTree, copies: JudgedPart[], options: CheckOptions): Checked[] {
  const [{ part }] = copies;
  const endOf = (range: JudgedPart[], isLow: boolean): End => {
    const choose = (a: number, b: number): number => (isLow ? Math.min(a, b) : Math.max(a, b));
    const factors = range.map((copy) =>
      isLow ? 1 / stretchBetween(part, copy.part) : stretchBetween(copy.part, part),
    );
    const weld = range.map((copy, at) => copy.weld * factors[at]).reduce(choose);
    const pinchDistance = options.pinchDistance * factors.reduce(choose);
    return {
      surface: surfaceOfParts(tree, [{ part, weld }]),
      options: { ...options, pinchDistance },
    };
  };
  const checkAlone = (copy: JudgedPart): Checked =>
    checkSurface(surfaceOfParts(tree, [copy]), options);

  const checkRange = (range: JudgedPart[], low: End, high: End): Checked[] => {
    if (!agree(low, high)) {
      if (range.length < LEAST_HALVED) return range.map(checkAlone);
      const lower = range.slice(0, range.length >> 1);
      const upper = range.slice(lower.length);
      return [
        ...checkRange(lower, low, endOf(lower, false)),
        ...checkRange(upper, endOf(upper, true), high),
      ];
    }
    const { surface: original, findings } = checkOf(low);
    if (dependsOnPose(original, findings)) return range.map(checkAlone);
    const place = surfacePlacer(tree, original);
    return range.map((copy) => {
      const surface = place(copy);
      // A slight stretch can turn a shell that is nearly too open into a sheet.
      const isSame = surface.shells.every(
        ({ isSheet }, at) => isSheet === original.shells[at].isSheet,
      );
      return isSame ? { surface, findings } : checkAlone(copy);
    });
  };
  const keyed = copies.map((copy) => ({ copy, key: copy.weld / maxScaleOf(copy.part.matrix) }));
  const sorted = keyed.sort((a, b) => a.key - b.key).map(({ copy }) => copy);
  return checkRange(sorted, endOf(sorted, true), endOf(sorted, false));
}

const checkOf = (end: End): Checked => (end.checked ??= checkSurface(end.surface, end.options));

const agree = (low: End, high: End): boolean =>
  haveSameShells(low.surface, high.surface) &&
  areEqual(checkOf(low).findings, checkOf(high).findings);

const areEqual = (a: object, b: object): boolean => JSON.stringify(a) === JSON.stringify(b);

function haveSameShells(one: Surface, other: Surface): boolean {
  const areSame = (['faces', 'rings', 'shellOf', 'facing'] as const).every((name) =>
    one[name].every((value: number, at: number) => value === other[name][at]),
  );
  return areSame && areEqual([one.shells, one.containers], [other.shells, other.containers]);
}

/** No length on one copy grows by more than this factor on the other. */
function stretchBetween(from: Instance, to: Instance): number {
  const map = invertMatrix(from.matrix)!;
  for (const column of [0, 4, 8].map((at) => map.subarray(at))) {
    column.set(transformDirection(to.matrix, vectorAt(column, 0), blankVector()));
  }
  return maxScaleOf(map);
}

/**
 * Beside open or overlapping shells, their boxes decide whether a shell that is wound inward is a
 * cavity. Those boxes change as a copy turns.
 */
function dependsOnPose({ shells }: Surface, findings: Findings): boolean {
  const hasInward = shells.some(
    (shell) => !shell.isSheet && (shell.volume < 0 || shell.isInsideOut),
  );
  return (
    shells.length > 1 &&
    hasInward &&
    (findings.hasOverlaps || !shells.every(({ isClosed }) => isClosed))
  );
}
