import { blankCorners } from '../../geometry/corners.js';
import { centreOf, planeOf } from '../../geometry/polygon.js';
import { advance, type Vec3 } from '../../geometry/vector.js';
import type { JoinedMesh } from './close-seams.js';
import type { Crossing } from './crossings.js';
import type { Shells } from './shells.js';
import { readFace } from './welded-mesh.js';

/** A mesh with its shells, and a way to cast rays at it. */
export interface ShellMesh extends JoinedMesh, Shells {
  /** Like the function `crossingsFrom`, but the ids are the mesh's faces. Any other primitive is -1. */
  crossingsFrom: (point: Vec3) => Crossing[] | null;
}

/**
 * How often each closed shell wraps a point: 1 within a solid and -1 within a cavity. Shells that
 * do not wrap it are left out.
 */
export function windingsAt(mesh: ShellMesh, point: Vec3): Map<number, number> {
  const windings = new Map<number, number>();
  for (const { id: face, sign } of mesh.crossingsFrom(point) ?? []) {
    const shell = mesh.shellOf[face];
    if (!mesh.shells[shell]?.isClosed) continue;
    const winding = (windings.get(shell) ?? 0) + sign * mesh.facing[face];
    if (winding === 0) windings.delete(shell);
    else windings.set(shell, winding);
  }
  return windings;
}

/** Whether the closed shells of some model, taken together, put material at a point. */
export function isInMaterial(mesh: ShellMesh, point: Vec3): boolean {
  const totals = new Map<number, number>();
  for (const [shell, winding] of windingsAt(mesh, point)) {
    const { model } = mesh.parts[mesh.partOfShell[shell]];
    totals.set(model, (totals.get(model) ?? 0) + winding);
  }
  return [...totals.values()].some((total) => total !== 0);
}

/** The point at a height over the middle of a face, on its outer side. */
export function pointOver(mesh: ShellMesh, face: number, height: number): Vec3 {
  const corners = readFace(mesh, face, blankCorners());
  return advance(centreOf(corners), planeOf(corners).normal, mesh.facing[face] * height);
}
