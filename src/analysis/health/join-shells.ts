import { emptyBox, growBox } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import { advance, blankVector, subtract, type Vec3 } from '../../geometry/vector.js';
import { coneVolume } from '../../tree/surface/patches.js';
import type { Shell } from '../../tree/surface/shells.js';
import type { Surface } from '../../tree/surface/surface.js';
import { areaNormal, readFace } from '../../tree/surface/welded-mesh.js';
import type { Checked } from './findings.js';

/** The shells of all pieces in one list, the place in it for each id, and the volume that they hold. */
export function joinShells(
  pieces: Checked[],
  idCount: number,
): { shells: Shell[]; shellOfId: Int32Array; volume: number } {
  const whole = emptyBox();
  for (const { surface } of pieces) {
    for (const { bounds } of surface.shells) growBox(whole, bounds.min, bounds.max);
  }
  const centre = advance(whole.min, subtract(whole.max, whole.min), 0.5);

  const shells: Shell[] = [];
  const shellOfId = new Int32Array(idCount).fill(-1);
  let volume = 0;
  for (const { surface, findings } of pieces) {
    const { ids, shellOf } = surface;
    for (let face = 0; face < ids.length; face++) {
      if (shellOf[face] >= 0) shellOfId[ids[face]] = shells.length + shellOf[face];
    }
    const own = structuredClone(surface.shells);
    for (const shell of findings.protruding) own[shell].isBuried = false;
    for (const shell of own) shells.push(shell);
    volume += volumeAbout(centre, surface, own);
  }
  return { shells, shellOfId, volume };
}

/** All tetrahedra share one apex, so that the shells of a cracked solid still add up to its volume. */
function volumeAbout(apex: Vec3, surface: Surface, shells: Shell[]): number {
  const { shellOf, facing } = surface;
  const corners = blankCorners();
  const normal = blankVector();
  let volume = 0;
  for (let face = 0; face < facing.length; face++) {
    if (shellOf[face] < 0 || shells[shellOf[face]].isBuried) continue;
    areaNormal(readFace(surface, face, corners), normal);
    volume += facing[face] * coneVolume(apex, corners[0], normal);
  }
  return volume;
}
