import { resolutionOf } from 'boxwood-bvh/analysis';
import type { ScenePart } from 'boxwood-bvh/three';
import { Vector3 } from 'three';
import { CarriedPoint } from '../../workspace/carried-point.js';
import { keptSide } from '../../workspace/cut.js';
import type { PickHit } from '../../workspace/pick-at.js';
import type { Workspace } from '../../workspace/workspace.js';

/** A hit that stays with its part, whose id and place change as models come, go and are moved. */
export class PinnedHit {
  readonly part: ScenePart;
  private readonly place: CarriedPoint;

  constructor(
    private readonly workspace: Workspace,
    private readonly hit: PickHit,
  ) {
    this.part = workspace.index.parts[hit.instance];
    this.place = new CarriedPoint(workspace, hit.point, this.part.object);
  }

  /** The hit as it is now. Null while its part is hidden or its point is cut away. */
  current(): PickHit | null {
    const { workspace, hit, part } = this;
    const { tree, index, cut } = workspace;
    const instance = index.parts.findIndex(
      ({ object, instanceId }) => object === part.object && instanceId === part.instanceId,
    );
    if (!tree.instances[instance]?.visible) return null;
    const point = new Vector3(...this.place.point);
    if (cut && keptSide(cut).distanceToPoint(point) < -resolutionOf(tree)) return null;
    const id = tree.instances[instance].firstId + hit.primitive;
    return { ...hit, id, instance, point: point.toArray(), corners: tree.corners(id) };
  }
}
