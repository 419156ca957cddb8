// One step of a walking character: gravity, a move, and a push out of whatever its capsule overlaps.

import { AabbTree, capsule, triangles } from 'boxwood-bvh';
import { Box3, BoxGeometry, CylinderGeometry, Line3, PlaneGeometry, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { MeshBVH } from 'three-mesh-bvh';
import { modelOf, type Model } from '../model.js';
import { answers } from '../races/race.js';
import { peerTrees } from '../races/time-contest.js';
import { Workload, random } from '../races/workload.js';
import type { Contender, Contest, TaskContext } from './task.js';

export const STEPS = 4000;

/** Rolling ground of 80,000 triangles, with crates and pillars. */
export function level(): Model {
  const ground = new PlaneGeometry(100, 100, 200, 200).rotateX(-Math.PI / 2);
  const { position } = ground.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    position.setY(
      vertex,
      Math.sin(position.getX(vertex) / 5) * Math.cos(position.getZ(vertex) / 7),
    );
  }
  const props = Array.from({ length: 900 }, (_, at) =>
    (at % 2 ? new BoxGeometry(1.5, 4, 1) : new CylinderGeometry(0.4, 0.4, 6, 16))
      .rotateY(at)
      .translate(((at % 30) - 14.5) * 3.2 + Math.sin(at), 0, (Math.floor(at / 30) - 14.5) * 3.2),
  );
  return modelOf('level', mergeGeometries([ground, ...props]));
}

export interface Character {
  radius: number;
  length: number;
  /** For each step, where the lower end of the axis is after gravity has taken it into the ground. */
  starts: Vector3[];
}

/** Drops the capsule at random places, and sinks it by a fiftieth of its radius, as one step's gravity does. */
export function characterOn(tree: AabbTree, workload: Workload, radius: number): Character {
  const length = 2 * radius;
  const starts: Vector3[] = [];
  while (starts.length < STEPS) {
    const { x, z } = workload.inBox();
    const y = workload.box.max.y + radius * (1 + random());
    const hit = tree.sweep(capsule([x, y, z], [x, y + length, z], radius), [0, -1, 0]);
    if (hit) starts.push(new Vector3(x, y - hit.distance - radius / 50, z));
  }
  return { radius, length, starts };
}

/** One query. Each contact pushes by what the earlier pushes have left of its depth. */
export function stepByContacts(tree: AabbTree, { radius, length, starts }: Character): Contender {
  const [foot, head] = [new Float64Array(3), new Float64Array(3)];
  const shape = capsule(foot, head, radius);
  const push = new Vector3();
  const normal = new Vector3();
  return () =>
    answers(STEPS, (index) => {
      const { x, y, z } = starts[index];
      foot[0] = head[0] = x;
      foot[1] = y;
      head[1] = y + length;
      foot[2] = head[2] = z;
      push.set(0, 0, 0);
      const contacts = tree.contacts(shape);
      for (const contact of contacts) {
        const left = contact.depth - push.dot(normal.fromArray(contact.normal));
        if (left > 0) push.addScaledVector(normal, left);
      }
      return contacts[0]?.depth ?? 0;
    });
}

/** The recipe of three-mesh-bvh's character example. The answer is the greatest depth at the start. */
export function stepByShapecast(bvh: MeshBVH, { radius, length, starts }: Character): Contender {
  const [axis, bounds] = [new Line3(), new Box3()];
  const [onTriangle, onAxis, push] = [new Vector3(), new Vector3(), new Vector3()];
  return () =>
    answers(STEPS, (index) => {
      axis.set(starts[index], starts[index]).end.y += length;
      bounds.makeEmpty().expandByPoint(axis.start).expandByPoint(axis.end).expandByScalar(radius);
      push.set(0, 0, 0);
      let deepest = 0;
      bvh.shapecast({
        intersectsBounds: (box) => box.intersectsBox(bounds),
        intersectsTriangle(each) {
          const depth = radius - each.closestPointToSegment(axis, onTriangle, onAxis);
          if (depth <= 0) return;
          deepest = Math.max(deepest, depth);
          const normal = onAxis.sub(onTriangle).normalize();
          const left = depth - push.dot(normal);
          if (left > 0) push.addScaledVector(normal, left);
        },
      });
      return deepest;
    });
}

export function characterOnModel({ tree, workload, eachPeer }: TaskContext): Contest {
  const character = characterOn(tree, workload, 0.015 * workload.diagonal);
  return {
    ours: stepByContacts(tree, character),
    peers: eachPeer((bvh) => stepByShapecast(bvh, character)),
  };
}

export function characterInLevel(): Contest {
  const model = level();
  const tree = AabbTree.build(triangles(model));
  const character = characterOn(tree, new Workload(model), 0.5);
  const peers = peerTrees(model).map(({ setting, bvh }): [string, Contender] => [
    setting,
    stepByShapecast(bvh, character),
  ]);
  return { ours: stepByContacts(tree, character), peers: Object.fromEntries(peers) };
}
