import { emptyBox } from '../geometry/box.js';
import { blankCorners, boxOfCorners } from '../geometry/corners.js';
import { AXIS_WORDS, CHILDREN, HIGH_X, LINK, NO_CHILD } from '../kernel/node-format.js';
import { buildTreeData } from '../tree/build/build-tree-data.js';
import { triangles } from '../tree/primitives/mesh-primitives.js';
import { firstSlot, leafSize, leafStart, type TreeData } from '../tree/data/tree-data.js';
import { readFace, type WeldedMesh } from '../tree/surface/welded-mesh.js';

const FACES_PER_REPORT = 2 ** 14;

/**
 * Walks a mesh's tree against itself, for each two faces whose boxes meet. Every face has about a
 * dozen such neighbours, so this reads the nodes in place and makes no object.
 */
export class NearPairs {
  private readonly data: TreeData;
  /** The low and the high corner of each face's box, in leaf order. */
  private readonly faceBoxes: Float64Array;
  private isStopped = false;
  private facesDone = 0;

  /**
   * @param margin Boxes that are this near count as meeting.
   * @param visit Returns true to stop the walk.
   */
  constructor(
    mesh: WeldedMesh,
    private readonly margin: number,
    private readonly visit: (first: number, second: number) => boolean,
    private readonly onProgress?: (fraction: number) => void,
  ) {
    this.data = buildTreeData(triangles({ positions: mesh.positions, indices: mesh.faces }));
    this.faceBoxes = new Float64Array(6 * this.data.order.length);
    const corners = blankCorners();
    const box = emptyBox();
    this.data.order.forEach((face, place) => {
      boxOfCorners(readFace(mesh, face, corners), box);
      for (let axis = 0; axis < 3; axis++) {
        this.faceBoxes[6 * place + axis] = box.min[axis];
        this.faceBoxes[6 * place + 3 + axis] = box.max[axis] + margin;
      }
    });
  }

  walk(node = 0): void {
    for (let slot = node; slot < node + CHILDREN && !this.isStopped; slot++) {
      const link = this.data.links[slot + LINK];
      if (link === NO_CHILD) continue;
      if (leafSize(link) === 0) this.walk(firstSlot(link));
      else this.withinLeaf(link);
      for (let other = node; other < slot; other++) this.between(other, slot);
    }
  }

  private withinLeaf(link: number): void {
    const start = leafStart(link);
    for (let place = start; place < start + leafSize(link); place++) {
      this.againstRange(place, start, place);
      if (++this.facesDone % FACES_PER_REPORT > 0) continue;
      this.onProgress?.(this.facesDone / this.data.order.length);
    }
  }

  /** The box of an unused slot is inside out, and meets none. */
  private between(first: number, second: number): void {
    const { boxes, links } = this.data;
    for (let low = 0; low < 3 * AXIS_WORDS; low += AXIS_WORDS) {
      if (boxes[first + low] > boxes[second + low + HIGH_X] + this.margin) return;
      if (boxes[second + low] > boxes[first + low + HIGH_X] + this.margin) return;
    }
    const firstLink = links[first + LINK];
    const secondLink = links[second + LINK];
    if (this.isStopped || firstLink === NO_CHILD || secondLink === NO_CHILD) return;

    // The two change sides at each step, so that they are opened in turn.
    if (leafSize(firstLink) === 0) {
      const node = firstSlot(firstLink);
      for (let slot = node; slot < node + CHILDREN; slot++) this.between(second, slot);
    } else if (leafSize(secondLink) === 0) {
      const node = firstSlot(secondLink);
      for (let slot = node; slot < node + CHILDREN; slot++) this.between(slot, first);
    } else {
      const from = leafStart(firstLink);
      const start = leafStart(secondLink);
      for (let place = from; place < from + leafSize(firstLink); place++) {
        this.againstRange(place, start, start + leafSize(secondLink));
      }
    }
  }

  private againstRange(place: number, start: number, end: number): void {
    const { faceBoxes: boxes } = this;
    const { order } = this.data;
    const own = 6 * place;
    for (let other = start; other < end && !this.isStopped; other++) {
      const at = 6 * other;
      if (boxes[own] > boxes[at + 3] || boxes[at] > boxes[own + 3]) continue;
      if (boxes[own + 1] > boxes[at + 4] || boxes[at + 1] > boxes[own + 4]) continue;
      if (boxes[own + 2] > boxes[at + 5] || boxes[at + 2] > boxes[own + 5]) continue;
      this.isStopped = this.visit(order[place], order[other]);
    }
  }
}

/** `NearPairs` for some of a mesh's faces. It costs no more than a mesh of only those would. */
export function walkNearPairsAmong(
  mesh: WeldedMesh,
  faces: number[],
  margin: number,
  visit: (first: number, second: number) => boolean,
): void {
  const positions = new Float64Array(9 * faces.length);
  const corners = blankCorners();
  faces.forEach((face, place) => positions.set(readFace(mesh, face, corners).flat(), 9 * place));
  const own = { positions, faces: new Uint32Array(3 * faces.length).map((_, corner) => corner) };
  new NearPairs(own, margin, (first, second) => visit(faces[first], faces[second])).walk();
}
