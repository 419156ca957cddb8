import { expression, Fn, uint } from 'three/tsl';
import * as three from 'three/webgpu';
import type { Node } from 'three/webgpu';
import { TreeCallNode, type TreeCodeNode } from './tree-code-node.js';

/** A point of a triangle, as TSL nodes. A shader computes only the members that it uses. */
export interface TriangleNodes {
  /** Identifies the triangle and its instance, for the option `skip`. */
  key: Node<'uvec2'>;
  /** The triangle's id, as a query on the CPU gives it, or -1 for a miss. */
  id: Node<'int'>;
  /** An index into `scene.instances`, or -1 for a miss. In an `AabbTree`, a hit gives 0. */
  instance: Node<'int'>;
  /** From the query's origin or point. A miss gives 3e38. */
  distance: Node<'float'>;
  /** They are (1, 0, 0) at the first corner. */
  barycentric: Node<'vec3'>;
  point: Node<'vec3'>;
  /** The unit normal of the triangle's front. */
  normal: Node<'vec3'>;
  /** The depth of the triangle's leaf, counted as `traverse` counts it. */
  leafDepth: Node<'uint'>;
}

/** The result of a query. */
export interface HitNodes extends TriangleNodes {
  isHit: Node<'bool'>;
  nodesVisited: Node<'uint'>;
  trianglesTested: Node<'uint'>;
}

/** A triangle that a ray meets. */
export interface RayCandidateNodes extends TriangleNodes {
  /** Whether the ray met the side that three.js calls the front, even on a mirrored instance. */
  isFront: Node<'bool'>;
}

/** The result of a ray. */
export interface RayHitNodes extends HitNodes, RayCandidateNodes {}

/** Says whether a hit counts. Rays pass through the hits for which it is false. */
export type HitFilter = (candidate: RayCandidateNodes) => Node<'bool'>;

/** Both words of a miss's key. */
export const NO_TRIANGLE = 0xffffffff;

const CANDIDATE = { key: 'uvec2', distance: 'float', barycentric: 'vec3', isFront: 'bool' };
type Candidate = Pick<RayCandidateNodes, keyof typeof CANDIDATE>;

/** What TSL gives a node whose value is a struct. */
interface StructValue {
  toVar(): StructValue;
  get(member: string): Node;
}

/** All trees share one declaration of the struct, since a shader may hold several of them. */
let hitStruct: Node | undefined;

function candidateNodes(code: TreeCodeNode, candidate: Candidate): RayCandidateNodes {
  const { key, distance, barycentric, isFront } = candidate;
  const read = <Type extends string>(name: string, type: Type, ...more: Node[]): Node<Type> =>
    new TreeCallNode(code, name, [key, ...more], type) as unknown as Node<Type>;
  return {
    key,
    distance,
    barycentric,
    isFront,
    id: read('bvhId', 'int'),
    instance: read('bvhInstance', 'int'),
    point: read('bvhPoint', 'vec3', barycentric),
    normal: read('bvhNormal', 'vec3'),
    leafDepth: read('bvhLeafDepth', 'uint'),
  };
}

/** Calls a query of the WGSL once, however many members of its result the shader reads. */
export function queryNodes(code: TreeCodeNode, name: string, parameters: Node[]): RayHitNodes {
  const members = { ...CANDIDATE, nodesVisited: 'uint', trianglesTested: 'uint' };
  // A named import would stop this file from loading on a three.js that lacks the class, before
  // `deviceOf` could say which version is needed.
  const { StructTypeNode } = three;
  hitStruct ??= new StructTypeNode(members, 'BvhHit');
  const call = new TreeCallNode(code, name, parameters, hitStruct) as unknown as StructValue;
  const result = call.toVar();
  const fields = Object.fromEntries(
    Object.keys(members).map((member) => [member, result.get(member)]),
  ) as Pick<RayHitNodes, keyof typeof members>;
  const hit = candidateNodes(code, fields);
  return { ...fields, ...hit, isHit: fields.key.y.notEqual(uint(NO_TRIANGLE)) };
}

/** The body of the WGSL's `bvhAccepts`: a call of the filter with that function's parameters. */
export function filterCall(code: TreeCodeNode, accepts: HitFilter): Node {
  // With a layout, the filter becomes a function of its own, and so it may hold statements.
  const filter = Fn((candidate: Candidate) => accepts(candidateNodes(code, candidate)), {
    ...CANDIDATE,
    return: 'bool',
  });
  const parameters = Object.entries(CANDIDATE).map(([name, type]) => [
    name,
    expression(name, type),
  ]);
  return filter(Object.fromEntries(parameters) as Candidate);
}
