import { unitFactor } from '../../analysis/length-unit.js';
import { determinant, maxScaleOf, transformPoint } from '../../geometry/matrix.js';
import { vectorAt } from '../../geometry/position-table.js';
import { blankVector } from '../../geometry/vector.js';
import { FileError } from '../file-error.js';
import { roundingStepOf } from '../mesh/file-rounding.js';
import type { PolygonSoup } from '../mesh/polygon-soup.js';
import { checkBuild } from './check-build.js';
import type { ModelPart, ObjectReference, ObjectResource } from './model-part.js';
import { isPrinted, type SlicerSettings, type Volume } from './slicer-settings.js';

/** An object where the build puts it. */
interface Placement {
  object: ObjectResource;
  name: string;
  matrix: Float64Array;
  /** Ranges of triangles that are not printed. */
  skipped: Volume[];
}

/** Adds the objects of the root part's build to the soup, with their components. */
export function placeBuild(
  soup: PolygonSoup,
  root: ModelPart,
  partAt: (path: string) => ModelPart,
  settings: SlicerSettings,
): void {
  const placements: Placement[] = [];
  const vertexCount = checkBuild(soup.file, root, partAt);

  const visit = (
    reference: ObjectReference,
    from: ModelPart,
    parent: { matrix?: Float64Array; name?: string; volume?: Volume },
  ): void => {
    const { id, path } = reference;
    const part = path ? partAt(path) : from;
    const object = part.objects.get(id)!;

    const placed = parent.matrix ? multiply(parent.matrix, reference.matrix) : reference.matrix;
    const factor = unitFactor(part.unit, from.unit);
    const matrix = placed.map((value, at) => (at < 12 ? value * factor : value));
    const { name: slicerName, volumes = [] } = (part === root && settings.objects.get(id)) || {};
    const name = parent.volume?.name || object.name || slicerName || parent.name;
    const skipped = volumes.filter((volume) => !isPrinted(volume));
    for (const volume of skipped) noteSkipped(soup, volume);
    placements.push({ object, name: name || `Object ${id}`, matrix, skipped });
    for (const component of object.components) {
      const volume = volumes.find((each) => each.id === component.id);
      if (!volume || isPrinted(volume)) visit(component, part, { matrix, name, volume });
    }
  };

  for (const item of root.build) visit(item, root, {});
  const meshes = placements.filter(({ object }) => object.corners.length > 0);
  if (meshes.length === 0) {
    const cause = root.build.length > 0 ? 'its objects have no triangles' : 'its build is empty';
    throw new FileError(soup.file, [`no geometry found: ${cause}`, ...soup.warnings].join('. '));
  }
  soup.unit = root.unit;
  soup.positions.reserve(3 * vertexCount);
  for (const placement of meshes) addMesh(soup, placement);
}

function noteSkipped(soup: PolygonSoup, { role = '' }: Volume): void {
  if (/negative/i.test(role)) {
    soup.warnOnce("The slicer's negative volumes were not subtracted.", 'unsupported');
  } else {
    soup.warnOnce("The slicer's modifiers and support volumes are not printed, and were skipped.");
  }
}

function multiply(a: Float64Array, b: Float64Array): Float64Array {
  return a.map((_, at) => {
    const [row, column] = [at % 4, at - (at % 4)];
    return [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + row] * b[column + k], 0);
  });
}

function addMesh(soup: PolygonSoup, { object, name, matrix, skipped }: Placement): void {
  const { positions, corners, colors } = object;
  // The digits of a placed vertex no longer show how the file rounded it.
  soup.startPart(name, maxScaleOf(matrix) * roundingStepOf(positions));
  const firstVertex = soup.vertexCount;
  const point = blankVector();
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    soup.addVertex(...transformPoint(matrix, vectorAt(positions.items, vertex, point), point));
  }
  // A mirrored object must still face outwards.
  const order = determinant(matrix) < 0 ? [0, 2, 1] : [0, 1, 2];
  for (let face = 0; face < corners.length / 3; face++) {
    if (skipped.some(({ first = 0, last = -1 }) => face >= first && face <= last)) continue;
    for (const offset of order) {
      const color = colors.items[3 * face + offset];
      if (color > 0) soup.colors.assign(soup.corners.length, color - 1);
      soup.corners.push(firstVertex + corners.items[3 * face + offset]);
    }
    soup.endElement('triangles');
  }
}
