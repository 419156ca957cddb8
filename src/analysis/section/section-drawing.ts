import { boxAround } from '../../geometry/box.js';
import { dot, type Vec3 } from '../../geometry/vector.js';
import { checkUnit, unitFactor, type LengthUnit } from '../length-unit.js';
import type { PlaneAxes } from './cutting-plane.js';
import type { Section, SectionLoop } from './section.js';
import { solidsOf } from './section-caps.js';

/** Each unit's code in a DXF file. */
const DXF_UNITS: Record<LengthUnit, number> = { µm: 13, mm: 4, cm: 5, m: 6, km: 7, in: 1, ft: 2 };

/** The margin around an SVG drawing and the width of its lines, as shares of its size. */
const MARGIN = 0.02;
const LINE_WIDTH = 0.001;

const flatten = (point: Vec3, { right, up }: PlaneAxes): Vec3 => [
  dot(point, right),
  dot(point, up),
  0,
];

/**
 * A section as an SVG drawing at full size, whose user units are the model's. Renderers work in
 * float32, so it is moved to start at zero.
 *
 * @example
 * const svg = sectionToSvg(section(tree, cut), planeAxes(cut.normal), 'mm');
 */
export function sectionToSvg(section: Section, axes: PlaneAxes, unit: LengthUnit = 'mm'): string {
  const corners = section.loops.flatMap(({ points }) => points.map((at) => flatten(at, axes)));
  const { min, max } = boxAround(corners.length > 0 ? corners : [[0, 0, 0]]);
  const size = Math.max(max[0] - min[0], max[1] - min[1]) || 1;
  const margin = MARGIN * size;
  const [width, height] = [0, 1].map((axis) => max[axis] - min[axis] + 2 * margin);
  const short = (value: number): number => Number(value.toPrecision(10));

  const trace = ({ points, closed }: SectionLoop): string => {
    const steps = points
      .map((point) => flatten(point, axes))
      .map(([x, y]) => `${short(x - min[0])} ${short(max[1] - y)}`);
    return `M${steps.join('L')}${closed ? 'Z' : ''}`;
  };
  const millimetres = unitFactor(unit, 'mm');
  const viewBox = [-margin, -margin, width, height].map(short).join(' ');
  const paper = `width="${short(width * millimetres)}mm" height="${short(height * millimetres)}mm"`;
  const chains = section.loops.filter(({ closed }) => !closed);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${paper} viewBox="${viewBox}">`,
    `<g fill="#ddd" fill-rule="evenodd" stroke="#000" stroke-width="${short(LINE_WIDTH * size)}" stroke-linejoin="round">`,
    ...solidsOf(section).map((loops) => `<path d="${loops.map(trace).join('')}"/>`),
    ...chains.map((chain) => `<path fill="none" d="${trace(chain)}"/>`),
    '</g>',
    '</svg>\n',
  ].join('\n');
}

/**
 * A section as polylines in a DXF file of release 12, in the model's own coordinates along the
 * axes. They are on the layers OUTLINES, HOLES and OPEN.
 */
export function sectionToDxf({ loops }: Section, axes: PlaneAxes, unit?: LengthUnit): string {
  const lines: string[] = [];
  const write = (...groups: [code: number, value: string | number][]): void => {
    for (const group of groups) lines.push(group.join('\n'));
  };
  write([0, 'SECTION'], [2, 'HEADER'], [9, '$ACADVER'], [1, 'AC1009']);
  write([9, '$INSUNITS'], [70, unit ? DXF_UNITS[checkUnit(unit)] : 0], [0, 'ENDSEC']);
  write([0, 'SECTION'], [2, 'ENTITIES']);
  for (const { points, closed, holeIn } of loops) {
    const closedLayer = holeIn === null ? 'OUTLINES' : 'HOLES';
    const layer = closed ? closedLayer : 'OPEN';
    write([0, 'POLYLINE'], [8, layer], [66, 1], [10, 0], [20, 0], [30, 0], [70, closed ? 1 : 0]);
    for (const [x, y] of points.map((point) => flatten(point, axes))) {
      write([0, 'VERTEX'], [8, layer], [10, x], [20, y], [30, 0]);
    }
    write([0, 'SEQEND'], [8, layer]);
  }
  write([0, 'ENDSEC'], [0, 'EOF']);
  return `${lines.join('\n')}\n`;
}
