// A saved tree: a header, then the float64 boxes if any, the nodes and the order. All of it is
// little-endian. The format is set out in docs/api.md.

import { emptyBox } from '../../geometry/box.js';
import { blankCorners } from '../../geometry/corners.js';
import type { Dimensions, Vec3 } from '../../geometry/vector.js';
import { NODE_WORDS } from '../../kernel/node-format.js';
import { AabbTree } from '../aabb-tree.js';
import { readCustomBox } from '../primitives/custom-primitives.js';
import { readCorners } from '../primitives/mesh-primitives.js';
import { idAt, type Primitives } from '../primitives/primitives.js';
import type { TreeData } from './tree-data.js';
import { faultsOf } from './validate.js';

/** The bytes "BXWD". */
const MAGIC = 0x44575842;
const VERSION = 1;

/** The header's 32-bit words. The origin, three float64, follows them. */
const enum Header {
  Magic,
  Version,
  /** A hash of every word after this one. */
  Checksum,
  Fingerprint,
  Primitives,
  Nodes,
  Depth,
  HasPreciseBoxes,
  Origin,
  End = Origin + 6,
}

/** The tree as one buffer, without its primitives. */
export function saveTree<D extends Dimensions>(tree: AabbTree<D>): Uint8Array<ArrayBuffer> {
  if (!(tree instanceof AabbTree)) {
    throw new TypeError("saveTree takes an AabbTree. For a scene, save each instance's tree");
  }
  const { links, order, preciseBoxes, origin, depth } = tree.source.data;
  const nodesAt = Header.End + 2 * (preciseBoxes?.length ?? 0);
  const words = new Uint32Array(nodesAt + links.length + order.length);
  words[Header.Magic] = MAGIC;
  words[Header.Version] = VERSION;
  words[Header.Fingerprint] = fingerprintOf(tree.primitives);
  words[Header.Primitives] = order.length;
  words[Header.Nodes] = links.length / NODE_WORDS;
  words[Header.Depth] = depth;
  words[Header.HasPreciseBoxes] = preciseBoxes ? 1 : 0;
  new Float64Array(words.buffer, 4 * Header.Origin, 3).set(origin);
  if (preciseBoxes) new Float64Array(words.buffer, 4 * Header.End, links.length).set(preciseBoxes);
  words.set(links, nodesAt);
  words.set(order, nodesAt + links.length);
  words[Header.Checksum] = hash(words.subarray(Header.Checksum + 1));
  return new Uint8Array(words.buffer);
}

/**
 * Opens what `saveTree` made of the same primitives, without rebuilding. Throws if the bytes are
 * cut short, damaged, from a newer version, or of other primitives.
 */
export function loadTree<D extends Dimensions>(
  bytes: ArrayBuffer | Uint8Array,
  primitives: Primitives<D>,
): AabbTree<D> {
  if (!primitives?.kind) {
    throw new TypeError(
      'loadTree takes the bytes, and then the primitives that they were saved for, such as triangles({ positions, indices })',
    );
  }
  const words = checkedWords(new Uint8Array(bytes));
  if (words[Header.Primitives] !== primitives.count) {
    const saved = words[Header.Primitives];
    throw new Error(
      `The tree was saved for another mesh: ${saved} primitives, not ${primitives.count}`,
    );
  }
  if (words[Header.Fingerprint] !== fingerprintOf(primitives)) {
    throw new Error('The tree was saved for another mesh: the coordinates differ');
  }

  const orderAt = words.length - primitives.count;
  const nodesAt = orderAt - words[Header.Nodes] * NODE_WORDS;
  const links = words.slice(nodesAt, orderAt);
  const floats = (start: number, end: number): Float64Array =>
    new Float64Array(words.slice(start, end).buffer);
  const data: TreeData = {
    boxes: new Float32Array(links.buffer),
    links,
    preciseBoxes: words[Header.HasPreciseBoxes] ? floats(Header.End, nodesAt) : null,
    order: words.slice(orderAt),
    origin: [...floats(Header.Origin, Header.End)] as Vec3,
    depth: words[Header.Depth],
  };
  // A checksum catches accidents; only this rules out a hang or a wrong answer.
  const [fault] = faultsOf(data, primitives);
  if (fault) throw new Error(`The saved tree is corrupt. ${fault}`);
  return AabbTree.fromData(primitives, data);
}

function checkedWords(bytes: Uint8Array): Uint32Array {
  const cutShort = (): Error => new Error(`The saved tree is cut short, at ${bytes.length} bytes`);
  const words = new Uint32Array(bytes.buffer, 0, bytes.length >>> 2);
  if (words[Header.Magic] !== MAGIC) {
    throw words.length === 0 ? cutShort() : new Error('These bytes are not a saved tree');
  }
  if (words[Header.Version] > VERSION) {
    const version = words[Header.Version];
    throw new Error(
      `The saved tree has the newer version ${version}; this release reads ${VERSION}`,
    );
  }
  const nodeWords = words[Header.Nodes] * NODE_WORDS * (words[Header.HasPreciseBoxes] ? 3 : 1);
  const length = 4 * (Header.End + nodeWords + words[Header.Primitives]);
  if (!(bytes.length >= length)) throw cutShort();
  const isIntact = words[Header.Checksum] === hash(words.subarray(Header.Checksum + 1));
  if (!isIntact || bytes.length > length || words[Header.Version] !== VERSION) {
    throw new Error('The saved tree is corrupt: its header does not match its contents');
  }
  return words;
}

/** Hashes the values of all corners in order, so indexing and the type of array make no difference. */
function fingerprintOf(primitives: Primitives): number {
  const values = new Float64Array(9);
  const words = new Uint32Array(values.buffer);
  const corners = blankCorners();
  const box = emptyBox();
  let state = primitives.dimensions as number;
  for (let place = 0; place < primitives.count; place++) {
    const id = idAt(primitives, place);
    const vectors =
      primitives.kind === 'custom'
        ? [readCustomBox(primitives, id, box).min, box.max, [id, 0, 0]]
        : readCorners(primitives, id, corners);
    // Adding 0 turns -0 into 0.
    for (let at = 0; at < 9; at++) values[at] = vectors[(at / 3) | 0][at % 3] + 0;
    state = hash(words, state);
  }
  return state;
}

/** Each step is a bijection of the state, so a change to any one word changes the result. */
function hash(words: Uint32Array, state = 0): number {
  for (let at = 0; at < words.length; at++) {
    state = Math.imul(state ^ words[at], 0x9e3779b1);
    state ^= state >>> 15;
  }
  return state >>> 0;
}
