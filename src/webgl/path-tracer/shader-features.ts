import type { Defines } from '../pass.js';
import { FLAGS, MAP_SLOTS, type TracedMaterial } from './traced-material.js';

const slotName = (slot: string): string => `SLOT_${slot.replace(/[A-Z]/g, '_$&').toUpperCase()}`;

/** The defines that switch on the parts of the shader that these materials need. */
export function shaderFeatures(materials: TracedMaterial[], hasPunctualLights: boolean): Defines {
  const anyHas = (mask: number): boolean => materials.some(({ flags }) => flags & mask);
  const hasAlpha = anyHas(FLAGS.FLAG_MASK | FLAGS.FLAG_BLEND);
  const hasTransmission = materials.some(({ transmission }) => transmission > 0);
  const hasPartialCoverage = hasAlpha || (hasTransmission && hasPunctualLights);
  const slots = MAP_SLOTS.map((slot, place): [string, number | false] => [
    slotName(slot),
    materials.some(({ maps }) => maps[place]) && place,
  ]);
  return {
    ...Object.fromEntries(slots),
    HAS_ALPHA: hasAlpha,
    HAS_UNLIT: anyHas(FLAGS.FLAG_UNLIT),
    HAS_EMITTERS: materials.some(({ emission }) => emission.some(Boolean)),
    HAS_PUNCTUAL_LIGHTS: hasPunctualLights,
    HAS_TRANSMISSION: hasTransmission,
    HAS_PARTIAL_COVERAGE: hasPartialCoverage,
    HAS_CLEARCOAT: materials.some(({ clearcoat }) => clearcoat > 0),
    BVH_FILTER: hasPartialCoverage || anyHas(FLAGS.FLAG_HIDES_FRONT | FLAGS.FLAG_HIDES_BACK),
  };
}
