import { checkLimit } from '../limits.js';
import type { ModelPart, ObjectReference, ObjectResource } from './model-part.js';

const COUNTED = ['instances', 'primitives', 'vertices'] as const;
type Totals = Record<(typeof COUNTED)[number], number> & { depth: number };

const MAX_DEPTH = 100;

/**
 * Refuses a build that refers to nothing, loops or is past a limit, and returns how many vertices it
 * has. Each object is counted once, since a few nested components can stand for billions of copies.
 */
export function checkBuild(
  file: string,
  root: ModelPart,
  partAt: (path: string) => ModelPart,
): number {
  /** Null while the object's components are being counted. */
  const known = new Map<ObjectResource, Totals | null>();

  function sum(references: ObjectReference[], from: ModelPart, level: number): Totals {
    const totals = { instances: 0, primitives: 0, vertices: 0, depth: 0 };
    for (const reference of references) {
      const own = totalsOf(reference, reference.path ? partAt(reference.path) : from, level);
      for (const limit of COUNTED) checkLimit(file, limit, (totals[limit] += own[limit]));
      totals.depth = Math.max(totals.depth, own.depth);
    }
    return totals;
  }

  function totalsOf(reference: ObjectReference, part: ModelPart, level: number): Totals {
    const object = part.objects.get(reference.id);
    if (!object) throw reference.error(`object ${reference.id} does not exist`);
    const counted = known.get(object);
    if (counted === null) throw reference.error(`object ${reference.id} contains itself`);
    if (level + (counted?.depth ?? 1) > MAX_DEPTH) {
      throw reference.error(`components are nested more than ${MAX_DEPTH} deep`);
    }
    if (counted) return counted;
    known.set(object, null);
    const totals = sum(object.components, part, level + 1);
    totals.depth++;
    totals.instances++;
    totals.primitives += object.corners.length / 3;
    totals.vertices += object.positions.length / 3;
    known.set(object, totals);
    return totals;
  }

  return sum(root.build, root, 0).vertices;
}
