import type { SceneTree, Vec3 } from 'boxwood-bvh';
import type { HealthReport } from 'boxwood-bvh/analysis';
import { Box3, Vector3 } from 'three';
import { formatCount, formatNumber } from '../../text/format-number.js';
import { MAX_DRAWN, listFindings, type Piece } from '../findings.js';
import type { Section } from '../report.js';
import { PLAIN, plainDrawing, toHex } from '../views/drawing.js';

const MAX_LISTED = 12;

export function healthSection(health: HealthReport, tree: SceneTree): Section {
  const faults = listFindings(health, tree)
    .filter(({ isFault, count }) => isFault && count > 0)
    .map((fault) => ({ ...fault, groups: fault.places() }));
  const drawing = plainDrawing(tree, PLAIN);
  for (const { colour, groups } of faults) {
    drawing.strokes.push({ colour: toHex(colour), ends: groups.flat().flatMap(sidesOf) });
  }
  // The kinds take turns, so that each has its largest place among the first.
  const places = faults
    .flatMap(({ name, colour, groups }) =>
      groups
        .map((group) => ({ group, extent: extentOf(group) }))
        .sort((a, b) => b.extent - a.extent)
        .map((place, rank) => ({ ...place, name, colour, rank })),
    )
    .sort((a, b) => a.rank - b.rank);
  const caption = [
    faults.length > 0
      ? 'Faults are drawn in colour, and dashed where they are hidden.'
      : 'There is no fault to mark.',
    places.length > MAX_LISTED &&
      `Of ${formatCount(places.length)} places, the largest of each kind are numbered.`,
    faults.some(({ count }) => count > MAX_DRAWN) &&
      `At most ${formatCount(MAX_DRAWN)} faults of a kind are drawn.`,
  ];
  return {
    title: 'Faults',
    caption: caption.filter(Boolean).join(' '),
    drawing,
    key: faults.map(({ colour, name, count }) => ({
      colour,
      label: `${name}: ${formatCount(count)}`,
    })),
    valueTitle: 'Extent',
    places: places.slice(0, MAX_LISTED).map(({ name, colour, group, extent }) => ({
      strokes: { colour: toHex(colour), ends: group.flatMap(sidesOf) },
      point: group[0][0],
      label: name,
      value: formatNumber(extent, 3),
    })),
  };
}

const extentOf = (group: Piece[]): number =>
  new Box3().setFromArray(group.flat(2)).getSize(new Vector3()).length();

/** Two ends for each side. A point is a side without length. */
function sidesOf(piece: Piece): Vec3[] {
  if (piece.length === 2) return piece;
  return piece.flatMap((corner, at) => [corner, piece[(at + 1) % piece.length]]);
}
