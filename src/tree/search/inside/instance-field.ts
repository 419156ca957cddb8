// The winding number of many instances together. A distant group of them is replaced by the first two
// terms of its expansion (Barill, Dickson, Schmidt, Levin and Jacobson 2018).

import { emptyBox, growBox, maxDistanceTo, type Box } from '../../../geometry/box.js';
import { advance, blankVector, dot, subtract, type Vec3 } from '../../../geometry/vector.js';
import { CHILDREN, COUNT_BITS, LINK, NODE_WORDS, NO_CHILD } from '../../../kernel/node-format.js';
import { leafSize, leafStart, readChildBox, type TreeData } from '../../data/tree-data.js';
import type { PlacedSource } from '../../sources/placed-source.js';
import { TopLevel } from '../../top-level/top-level.js';
import type { Dipole, Estimate, WindingField } from './winding-number.js';

/** An instance, and the field that gives its faces their orientation. */
export interface FieldInstance {
  instance: PlacedSource;
  field: WindingField;
}

/** Up to this many instances are simply added up. */
const FEW_INSTANCES = 16;

// A group's record: the centre and the radius of its box, the sum of its dipoles' normals, the sum of
// each normal times its dipole's offset from the centre (3 × 3), the sum of the normals' lengths, and
// the largest radius of a dipole.
const CENTRE = 0;
const RADIUS = 3;
const NORMAL = 4;
const MOMENT = 7;
const STRENGTH = 16;
const DIPOLE_RADIUS = 17;
const GROUP_SIZE = 18;

/** The groups are the children of the nodes of a tree over the instances. */
interface Groups {
  tree: TreeData;
  records: Float64Array;
}

const groupOf = (node: number, child: number): number => (node * CHILDREN + child) * GROUP_SIZE;

/** It holds for the matrices and the positions that it was made from. */
export class InstanceField {
  /** Outside this box, the winding number is within ±1/2. */
  readonly reach: Box = emptyBox();
  private readonly dipoles: Dipole[][];
  private groups: Groups | null = null;

  constructor(private readonly members: FieldInstance[]) {
    this.dipoles = members.map(({ instance, field }) => instance.dipolesOf(field));
    let area = 0;
    for (const dipoles of this.dipoles) for (const dipole of dipoles) area += dipole.area;
    for (const { instance } of members) growBox(this.reach, instance.box.min, instance.box.max);
    // From a distance d, an area covers a share of the sphere that is at most area / (4π d²).
    const distance = Math.sqrt(area / (2 * Math.PI));
    const { min, max } = this.reach;
    growBox(this.reach, advance(min, [1, 1, 1], -distance), advance(max, [1, 1, 1], distance));
  }

  at(point: Vec3, estimate: Estimate): number {
    const { members } = this;
    if (members.length > FEW_INSTANCES) {
      return this.ofNode((this.groups ??= this.findGroups()), 0, point, estimate);
    }
    let winding = 0;
    for (const { instance, field } of members)
      winding += instance.windingAt(point, estimate, field);
    return winding;
  }

  private ofNode(groups: Groups, node: number, point: Vec3, estimate: Estimate): number {
    const { tree, records } = groups;
    // The error of two terms falls with the square of the distance, so a smaller ratio will do.
    const groupRatio = Math.sqrt(2 * estimate.ratio);
    let winding = 0;
    for (let child = 0; child < CHILDREN; child++) {
      const link = tree.links[node * NODE_WORDS + child + LINK];
      if (link === NO_CHILD) continue;
      const group = groupOf(node, child);
      const x = records[group + CENTRE] - point[0];
      const y = records[group + CENTRE + 1] - point[1];
      const z = records[group + CENTRE + 2] - point[2];
      const distance = Math.sqrt(x * x + y * y + z * z);
      const radius = records[group + RADIUS];
      if (
        distance > Math.max(groupRatio * radius, estimate.ratio * records[group + DIPOLE_RADIUS])
      ) {
        const squared = distance * distance;
        let flux = 0;
        for (let row = 0; row < 3; row++) {
          const at = group + MOMENT + 3 * row;
          const along = records[at] * x + records[at + 1] * y + records[at + 2] * z;
          const offset = row === 0 ? x : row === 1 ? y : z;
          flux +=
            offset * (records[group + NORMAL + row] - (3 * along) / squared) + records[at + row];
        }
        const share = 1 / (4 * Math.PI * squared);
        const contribution = (share * flux) / distance;
        const nextTerm = (share * records[group + STRENGTH] * radius * radius) / squared;
        winding += contribution;
        estimate.coverage += Math.abs(contribution) + nextTerm;
      } else if (leafSize(link) === 0) {
        winding += this.ofNode(groups, link >>> COUNT_BITS, point, estimate);
      } else {
        const { instance, field } = this.members[tree.order[leafStart(link)]];
        winding += instance.windingAt(point, estimate, field);
      }
    }
    return winding;
  }

  private findGroups(): Groups {
    const { members } = this;
    const tree = new TopLevel((at) => members[at].instance.box, members.length).packed;
    const nodeCount = tree.links.length / NODE_WORDS;
    const records = new Float64Array(nodeCount * CHILDREN * GROUP_SIZE);
    const box = emptyBox();
    // Children come after their parents, so one backward sweep has them ready.
    for (let node = nodeCount - 1; node >= 0; node--) {
      for (let child = 0; child < CHILDREN; child++) {
        const link = tree.links[node * NODE_WORDS + child + LINK];
        if (link === NO_CHILD) continue;
        const group = groupOf(node, child);
        const { min, max } = readChildBox(tree, node * NODE_WORDS + child, box);
        const centre = advance(min, subtract(max, min), 0.5);
        records.set(centre, group + CENTRE);
        records[group + RADIUS] = maxDistanceTo(box, centre);
        if (leafSize(link) === 0) addChildren(records, group, link >>> COUNT_BITS);
        else addDipoles(records, group, this.dipoles[tree.order[leafStart(link)]]);
      }
    }
    return { tree, records };
  }
}

function addDipoles(records: Float64Array, group: number, dipoles: Dipole[]): void {
  for (const { normal, centre, radius } of dipoles) {
    addNormal(records, group, normal, centre);
    records[group + STRENGTH] += Math.sqrt(dot(normal, normal));
    records[group + DIPOLE_RADIUS] = Math.max(records[group + DIPOLE_RADIUS], radius);
  }
}

/** The record of an unused child is all zeros, and adds nothing. */
function addChildren(records: Float64Array, group: number, node: number): void {
  const [normal, centre] = [blankVector(), blankVector()];
  for (let child = 0; child < CHILDREN; child++) {
    const part = groupOf(node, child);
    for (let axis = 0; axis < 3; axis++) {
      normal[axis] = records[part + NORMAL + axis];
      centre[axis] = records[part + CENTRE + axis];
    }
    addNormal(records, group, normal, centre);
    for (let at = MOMENT; at <= STRENGTH; at++) records[group + at] += records[part + at];
    const largest = Math.max(records[group + DIPOLE_RADIUS], records[part + DIPOLE_RADIUS]);
    records[group + DIPOLE_RADIUS] = largest;
  }
}

function addNormal(records: Float64Array, group: number, normal: Vec3, position: Vec3): void {
  for (let row = 0; row < 3; row++) {
    records[group + NORMAL + row] += normal[row];
    for (let column = 0; column < 3; column++) {
      const offset = position[column] - records[group + CENTRE + column];
      records[group + MOMENT + 3 * row + column] += normal[row] * offset;
    }
  }
}
