import { Overlap, boxHolds } from '../../../geometry/box.js';
import { transformPoint } from '../../../geometry/matrix.js';
import { addTo } from '../../../geometry/multimap.js';
import { ray, sphere, type Query } from '../../../geometry/queries.js';
import { blankVector, maxNorm, subtract, type Vec3 } from '../../../geometry/vector.js';
import type { TreeData } from '../../data/tree-data.js';
import type { PlacedSource } from '../../sources/placed-source.js';
import type { SceneSource } from '../../sources/scene-source.js';
import { crossingsFrom, type RayTarget } from '../../surface/crossings.js';
import { buildSurface, type Surface } from '../../surface/surface.js';
import { isInMaterial } from '../../surface/windings.js';
import { MAX_FACES } from '../../surface/world-mesh.js';
import { TopLevel } from '../../top-level/top-level.js';
import { directCrossingSum } from '../../wasm/direct-rays.js';
import { DECLINED } from '../../wasm/kernel-tree.js';
import { OverlapSearch } from '../overlap-search.js';
import { walkOverlaps } from '../walks.js';
import { InstanceField, type FieldInstance } from './instance-field.js';
import { adaptiveWinding } from './winding-number.js';

/** An open mesh whose rim comes within this fraction of its size of another may be a piece of it. */
const SEAM_WIDTH = 2 ** -16;

/** The open instances of a scene, by how their inside is found. */
interface OpenInstances {
  indices: Set<number>;
  /**
   * The pieces as one surface, if that is closed. A piece is an instance that another one continues,
   * as the materials of one solid do.
   */
  joined: Surface | null;
  /** Changes when a piece does, so that other changes to the scene cost no new surface. */
  key: string;
  /** The rest, for each model. Their winding numbers are added up. */
  fields: InstanceField[];
  /** A tree over the reach of each of the fields. */
  reaches: TopLevel;
}

/** Any direction will do. This one is askew, so that it misses the edges of aligned meshes. */
const EXIT: Vec3 = [0.0291, 1, 0.0137];

/** A point is inside a scene if any solid holds it: a closed instance, or open ones together. */
export class SceneInside {
  private open: OpenInstances | null = null;
  /** The instances that have changed since `open` was last checked. */
  private readonly changed = new Set<number>();

  constructor(private readonly scene: RayTarget & { source: SceneSource }) {}

  encloses(point: Vec3): boolean {
    const { source } = this.scene;
    if (someBoxHolds(source.topNodes, point, (index) => this.isInClosedInstance(index, point))) {
      return true;
    }
    const { joined, fields, reaches } = this.openInstances();
    if (joined && isInMaterial(joined, point)) return true;
    return someBoxHolds(reaches.data, point, (model) => {
      return Math.abs(adaptiveWinding((estimate) => fields[model].at(point, estimate))) > 0.5;
    });
  }

  private isInClosedInstance(index: number, point: Vec3): boolean {
    const { source } = this.scene;
    const instance = source.instances[index];
    const { isClosed, facing } = instance.tree.inside.orientation;
    if (!isClosed) return false;
    const direct = directCrossingSum(instance.directTarget, ray(point, EXIT), facing);
    if (direct !== DECLINED) return direct !== 0;

    const intersectedIds = (query: Query): number[] => {
      const ids: number[] = [];
      const search = new OverlapSearch(source, query, undefined, (id) => void ids.push(id));
      source.walkInstance(index, search, 0, false);
      return ids;
    };
    let winding = 0;
    for (const { id, sign } of crossingsFrom({ source, intersectedIds }, point) ?? []) {
      winding += sign * (facing?.[id - instance.firstId] ?? 1);
    }
    return winding !== 0;
  }

  /** The open instances are grouped again only if one of them has changed, or one has been added. */
  private openInstances(): OpenInstances {
    const { open, changed } = this;
    const { instances, listeners } = this.scene.source;
    const matters = (index: number): boolean =>
      open!.indices.has(index) || isOpen(instances[index]);
    if (!open || [...changed].some(matters)) this.open = this.findOpenInstances();
    if (!open) listeners.push((index) => changed.add(index));
    changed.clear();
    return this.open!;
  }

  private findOpenInstances(): OpenInstances {
    const { instances } = this.scene.source;
    const indices = [...instances.keys()].filter((index) => isOpen(instances[index]));
    const open = indices.map((index) => instances[index]);
    const pieces = open.length > 1 ? open.filter((instance) => this.isContinued(instance)) : [];
    const key = pieces
      .map(({ firstId, tree, matrix }) => [firstId, tree.revision, ...matrix])
      .join();
    const joined = key === this.open?.key ? this.open.joined : this.joinIfClosed(pieces);

    const pieceSet = new Set(pieces);
    const byModel = new Map<number, FieldInstance[]>();
    for (const instance of open) {
      if (joined && pieceSet.has(instance)) continue;
      // A piece cannot be oriented by itself: alone, the inner wall of a bottle looks inside out.
      const { inside } = instance.tree;
      const field = pieceSet.has(instance) ? inside.storedField : inside.orientedField;
      if (field && instance.tree.size > 0) addTo(byModel, instance.model, { instance, field });
    }
    const fields = [...byModel.values()].map((members) => new InstanceField(members));
    const reaches = new TopLevel((model) => fields[model].reach, fields.length);
    return { indices: new Set(indices), joined, key, fields, reaches };
  }

  /** One point of the rim is tried, since a closed surface would have to continue all of it. */
  private isContinued(instance: PlacedSource): boolean {
    const { source } = this.scene;
    const { rimPoint } = instance.tree.inside.orientation;
    if (!rimPoint) return false;
    const centre = transformPoint(instance.matrix, rimPoint, blankVector());
    const radius = SEAM_WIDTH * maxNorm(subtract(instance.box.max, instance.box.min));
    const search = new OverlapSearch(source, sphere(centre, radius), undefined, () => true);
    return walkOverlaps(source.topNodes, {
      locate: (box) => search.locate(box),
      visit(index) {
        const other = source.instances[index];
        const mayContinue = other !== instance && other.model === instance.model && isOpen(other);
        return mayContinue && source.walkInstance(index, search, 0, false);
      },
    });
  }

  private joinIfClosed(pieces: PlacedSource[]): Surface | null {
    const faceCount = pieces.reduce((sum, { tree }) => sum + tree.size, 0);
    if (faceCount === 0 || faceCount > MAX_FACES) return null;
    const surface = buildSurface(this.scene, pieces);
    return surface.shells.every(({ isClosed }) => isClosed) ? surface : null;
  }
}

const isOpen = ({ tree, visible }: PlacedSource): boolean =>
  visible && tree.primitives.kind === 'triangles' && !tree.inside.orientation.isClosed;

/** Whether `test` is true for the id of some leaf whose box holds the point. */
function someBoxHolds(data: TreeData, point: Vec3, test: (id: number) => boolean): boolean {
  return walkOverlaps(data, {
    locate: (box) => (boxHolds(box, point) ? Overlap.Crossing : Overlap.Outside),
    visit: test,
  });
}
