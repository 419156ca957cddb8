import type { Box } from 'boxwood-bvh';
import {
  Projection,
  waistHeight,
  type Shading,
  type TileStyle,
  type ViewName,
} from 'boxwood-bvh/plan';
import { Emitter } from '../../emitter.js';
import type { Model } from '../../model/index.js';
import { centreOf, diagonalOf } from '../../stage/boxes.js';
import type { Viewer } from '../../viewer.js';
import type { Cut } from '../../workspace/cut.js';
import { axisOf } from '../section/cut-position.js';

/**
 * What the plan shows. 'view' announces other models or another direction, 'cut' other outlines,
 * and 'shading' other colours.
 */
export class PlanSettings extends Emitter<'view' | 'cut' | 'shading'> {
  projection: Projection;
  shading: Shading = 'relief';
  /** Where each view was last cut, as a coordinate on its axis. Null is uncut. */
  private readonly cuts = new Map<number, number | null>();
  private model: Model | undefined;
  /** The axis that the 3D view's cut is perpendicular to, or -1. */
  private sharedAxis = -1;

  constructor(private readonly viewer: Viewer) {
    super();
    const { stage, workspace } = viewer;
    this.projection = new Projection('top', stage.up);
    stage.on('up', () => this.setView(this.projection.view));
    workspace.on('models', () => {
      const isOther = workspace.models[0] !== this.model;
      this.model = workspace.models[0];
      if (isOther) this.cuts.clear();
      // A point cloud has no slopes for relief to light.
      if (isOther && this.model?.summary.triangles === 0) this.shading = 'height';
      this.readSharedCut();
      this.setView(isOther ? 'top' : this.projection.view);
    });
    workspace.on(['cut', 'layout', 'trees'], () => {
      this.readSharedCut();
      this.emit('cut');
    });
  }

  /**
   * The cut's coordinate on the view's axis, or null. A building starts cut at waist height. That
   * leaves the 3D view whole, until the user sets a cut.
   */
  get cutAt(): number | null {
    const { projection, cuts } = this;
    if (!cuts.has(projection.axisIndex) && projection.view === 'top') {
      cuts.set(projection.axisIndex, waistHeight(this.viewer.workspace.tree, projection));
    }
    return cuts.get(projection.axisIndex) ?? null;
  }

  /** The bounds of the visible parts. */
  get bounds(): Box {
    return this.viewer.workspace.tree.bounds() ?? { min: [0, 0, 0], max: [0, 0, 0] };
  }

  get cut(): Cut | null {
    const { cutAt, projection } = this;
    if (cutAt === null) return null;
    const middle = projection.toPlan(centreOf(this.bounds).toArray());
    return {
      point: projection.toWorld(middle, projection.sign * cutAt),
      normal: projection.toward,
    };
  }

  /** Whether the 3D view is cut by a plane that this view cannot show. */
  get isCutElsewhere(): boolean {
    return this.viewer.workspace.cut !== null && this.sharedAxis !== this.projection.axisIndex;
  }

  get style(): TileStyle {
    const { projection, shading, cutAt, bounds } = this;
    const [low, high] = projection.heightsOf(bounds);
    const ceiling = Math.min(
      high + diagonalOf(bounds),
      cutAt === null ? Infinity : projection.sign * cutAt,
    );
    const range: TileStyle['range'] = [low, Math.max(Math.min(high, ceiling), low)];
    return { view: projection.view, up: projection.up, shading, ceiling, range };
  }

  setView(view: ViewName): void {
    this.projection = new Projection(view, this.viewer.stage.up);
    this.emit('view');
  }

  setShading(shading: Shading): void {
    this.shading = shading;
    this.emit('shading');
  }

  setCutAt(coordinate: number | null): void {
    this.cuts.set(this.projection.axisIndex, coordinate);
    if (coordinate === null && this.isCutElsewhere) this.emit('cut');
    else this.viewer.workspace.setCut(this.cut);
  }

  private readSharedCut(): void {
    const { cut } = this.viewer.workspace;
    if (!cut && this.sharedAxis >= 0) this.cuts.set(this.sharedAxis, null);
    this.sharedAxis = cut ? axisOf(cut) : -1;
    if (cut && this.sharedAxis >= 0) this.cuts.set(this.sharedAxis, cut.point[this.sharedAxis]);
  }
}
