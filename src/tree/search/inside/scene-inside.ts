import { transformPoint } from '../../../geometry/matrix.js';
import { addTo } from '../../../geometry/multimap.js';
import { sphere } from '../../../geometry/queries.js';
import { blankVector, maxNorm, subtract, type Vec3 } from '../../../geometry/vector.js';
import type { PlacedSource } from '../../sources/placed-source.js';
import type { SceneSource } from '../../sources/scene-source.js';
import { crossingsFrom, type RayTarget } from '../../surface/crossings.js';
import { buildSurface, type Surface } from '../../surface/surface.js';
import { isInMaterial } from '../../surface/windings.js';
import { MAX_FACES } from '../../surface/world-mesh.js';
import { adaptiveWinding, type Estimate } from './winding-number.js';

/** An open mesh whose rim comes within this fraction of its size of another may be a piece of it. */
const SEAM_WIDTH = 2 ** -16;

/** The open instances of a scene, by how their inside is found. */
interface OpenInstances {
  revision: number;
  /** Those that another one continues, as the materials of one solid do. */
  pieces: Set<PlacedSource>;
  /** The pieces as one surface, if that is closed. */
  joined: Surface | null;
  /** Changes when a piece does, so that other changes to the scene cost no new surface. */
  key: string;
  /** The rest, for each model. Their winding numbers are added up. */
  estimated: PlacedSource[][];
}

/** A point is inside a scene if any solid holds it: a closed instance, or open ones together. */
export class SceneInside {
  private open: OpenInstances | null = null;

  constructor(private readonly scene: RayTarget & { source: SceneSource }) {}

  encloses(point: Vec3): boolean {
    if (this.isInClosedInstance(point)) return true;
    if (this.open?.revision !== this.scene.source.revision) this.open = this.findOpenInstances();
    const { pieces, joined, estimated } = this.open;
    if (joined && isInMaterial(joined, point)) return true;

    // A piece cannot be oriented by itself: alone, the inner wall of a bottle looks inside out.
    const windingOf = (instance: PlacedSource, estimate: Estimate): number => {
      const { inside } = instance.tree;
      const field = pieces.has(instance) ? inside.storedField : inside.orientedField;
      return instance.windingAt(point, estimate, field);
    };
    return estimated.some((instances) => {
      const winding = adaptiveWinding((estimate) =>
        instances.reduce((sum, instance) => sum + windingOf(instance, estimate), 0),
      );
      return Math.abs(winding) > 0.5;
    });
  }

  private isInClosedInstance(point: Vec3): boolean {
    const { source } = this.scene;
    const windings = new Map<PlacedSource, number>();
    for (const { id, sign } of crossingsFrom(this.scene, point) ?? []) {
      const instance = source.instances[source.find(id)];
      const { isClosed, facing } = instance.tree.inside.orientation;
      const turn = isClosed ? sign * (facing?.[id - instance.firstId] ?? 1) : 0;
      windings.set(instance, (windings.get(instance) ?? 0) + turn);
    }
    return [...windings.values()].some((winding) => winding !== 0);
  }

  private findOpenInstances(): OpenInstances {
    const { instances, revision } = this.scene.source;
    const open = instances.filter(isOpen);
    const pieces = open.length > 1 ? open.filter((instance) => this.isContinued(instance)) : [];
    const key = pieces
      .map(({ firstId, tree, matrix }) => [firstId, tree.revision, ...matrix])
      .join();
    const joined = key === this.open?.key ? this.open.joined : this.joinIfClosed(pieces);

    const pieceSet = new Set(pieces);
    const byModel = new Map<number, PlacedSource[]>();
    for (const instance of open) {
      if (joined && pieceSet.has(instance)) continue;
      addTo(byModel, instance.model, instance);
    }
    return { revision, pieces: pieceSet, joined, key, estimated: [...byModel.values()] };
  }

  /** One point of the rim is tried, since a closed surface would have to continue all of it. */
  private isContinued(instance: PlacedSource): boolean {
    const { source } = this.scene;
    const { rimPoint } = instance.tree.inside.orientation;
    if (!rimPoint) return false;
    const centre = transformPoint(instance.matrix, rimPoint, blankVector());
    const radius = SEAM_WIDTH * maxNorm(subtract(instance.box.max, instance.box.min));
    return this.scene.intersectedIds(sphere(centre, radius)).some((id) => {
      const other = source.instances[source.find(id)];
      return other !== instance && other.model === instance.model && isOpen(other);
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
