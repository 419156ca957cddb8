import { planeAxes, section, sectionToDxf } from 'boxwood-bvh/analysis';
import { AabbTree, plane, triangles } from 'boxwood-bvh';
import DxfParser from 'dxf-parser';
import { BoxGeometry, PlaneGeometry, ShapeUtils } from 'three';
import { expect, test } from 'vitest';

/** A block of 6 × 4 × 2 with a cavity of 2 × 1 × 1, and a sheet 3 wide beside it. */
function partAt([x, y, z], scale = 1) {
  const cavity = new BoxGeometry(2, 1, 1).scale(-1, 1, 1).translate(1, 0.5, 0);
  const sheet = new PlaneGeometry(3, 2).rotateX(Math.PI / 2).translate(0, 5, 0);
  const corners = [new BoxGeometry(6, 4, 2), cavity, sheet].flatMap((geometry) => [
    ...geometry.toNonIndexed().attributes.position.array,
  ]);
  const positions = Float64Array.from(corners, (at, place) => at * scale + [x, y, z][place % 3]);
  return AabbTree.build(triangles({ positions }));
}

/** What a parser that shares no code with the writer finds in the file. */
function exportAndParse(tree, point, normal, unit, upward) {
  const text = sectionToDxf(section(tree, plane(point, normal)), planeAxes(normal, upward), unit);
  const { header, entities } = new DxfParser().parseSync(text);
  const polylines = entities.map(({ type, layer, shape, vertices }) => {
    const range = (axis) =>
      [Math.min, Math.max].map((end) => end(...vertices.map((at) => at[axis])));
    const area = Math.abs(
      ShapeUtils.area(vertices.map(({ x, y }) => ({ x: x - vertices[0].x, y: y - vertices[0].y }))),
    );
    return { type, layer, isClosed: Boolean(shape), x: range('x'), y: range('y'), area };
  });
  return { header, polylines: polylines.toSorted((a, b) => b.area - a.area) };
}

test.each([
  ['at zero', [0, 0, 0], 1],
  ['in map coordinates', [500_000.125, 4_000_000.5, 30], 1],
  ['so small that its numbers have exponents', [0, 0, 0], 2 ** -24],
])('the DXF of a part %s has its outline, its hole and its open chain', (_, at, scale) => {
  const { polylines } = exportAndParse(partAt(at, scale), at, [0, 0, 1]);
  const polyline = (layer, isClosed, xs, ys, area) => ({
    type: 'POLYLINE',
    layer,
    isClosed,
    x: xs.map((x) => at[0] + x * scale),
    y: ys.map((y) => at[1] + y * scale),
    area: area * scale ** 2,
  });
  expect(polylines).toEqual([
    polyline('OUTLINES', true, [-3, 3], [-2, 2], 24),
    polyline('HOLES', true, [0, 2], [0, 1], 2),
    polyline('OPEN', false, [-1.5, 1.5], [5, 5], 0),
  ]);
});

test('the DXF of an upright cut has the axes of the drawing', () => {
  const { polylines } = exportAndParse(
    partAt([10, 20, 30]),
    [0, 20.5, 0],
    [0, -1, 0],
    'mm',
    [0, 0, 1],
  );
  expect(polylines).toMatchObject([
    { layer: 'OUTLINES', x: [7, 13], y: [29, 31] },
    { layer: 'HOLES', x: [10, 12], y: [29.5, 30.5] },
  ]);
});

// The codes of $INSUNITS are those of Autodesk's DXF reference.
test.each([
  [undefined, 0],
  ['in', 1],
  ['ft', 2],
  ['mm', 4],
  ['cm', 5],
  ['m', 6],
  ['km', 7],
  ['µm', 13],
])('the DXF names its release and the unit %s', (unit, code) => {
  const { header } = exportAndParse(partAt([0, 0, 0]), [0, 0, 0], [0, 0, 1], unit);
  expect(header).toEqual({ $ACADVER: 'AC1009', $INSUNITS: code });
});

test('the DXF of a cut that misses is a valid, empty drawing', () => {
  expect(exportAndParse(partAt([0, 0, 0]), [0, 0, 9], [0, 0, 1]).polylines).toEqual([]);
});
