import type { Viewer } from '../viewer.js';
import type { ReadoutRow } from '../widgets/readout.js';

/** The largest chord error of the open models, since no result is truer to a CAD file than that. */
export function chordErrorRow({
  workspace,
  units,
}: Pick<Viewer, 'workspace' | 'units'>): ReadoutRow {
  const largest = Math.max(0, ...workspace.models.map(({ chordError = 0 }) => chordError));
  return largest > 0 && ['Chord error', units.length(largest)];
}
