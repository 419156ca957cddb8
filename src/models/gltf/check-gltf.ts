import { FileError } from 'boxwood-bvh/formats';
import { checkLimit, LIMITS } from '../../formats/limits.js';
import { itemBytesOf, TRIANGLES_MODE, type GltfAccessor, type GltfJson } from './gltf-json.js';
import { rootNodes } from './simplify-gltf.js';

const GLB_MAGIC = 'glTF';
const GLB_HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const BINARY_CHUNK = 0x004e4942;

/** Checks the lengths that a GLB declares. Returns the size of its binary chunk, or 0 for JSON. */
export function checkContainer(file: string, bytes: ArrayBuffer): number {
  const size = bytes.byteLength;
  if (size === 0) throw new FileError(file, 'the file is empty');
  // A file that ends within the magic word is a GLB too, but JSON of any length is not.
  const magic = String.fromCharCode(...new Uint8Array(bytes.slice(0, GLB_MAGIC.length)));
  if (!GLB_MAGIC.startsWith(magic)) return 0;
  if (size < GLB_HEADER_BYTES) throw new FileError(file, 'the file is cut short', { byte: size });

  const view = new DataView(bytes);
  const declared = view.getUint32(8, true);
  if (declared > size) {
    const reason = `the header counts ${declared} bytes, but the file holds ${size}: it is cut short`;
    throw new FileError(file, reason, { byte: 8 });
  }
  const version = view.getUint32(4, true);
  if (version !== 2) throw new FileError(file, `it is glTF ${version}, not glTF 2`, { byte: 4 });
  let binaryBytes = 0;
  for (let at = GLB_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= declared;) {
    const length = view.getUint32(at, true);
    if (at + CHUNK_HEADER_BYTES + length > size) {
      throw new FileError(file, 'a chunk runs past the end of the file', { byte: at });
    }
    if (view.getUint32(at + 4, true) === BINARY_CHUNK) binaryBytes = length;
    at += CHUNK_HEADER_BYTES + length;
  }
  return binaryBytes;
}

/**
 * Refuses what would make GLTFLoader hang, allocate without bound, or fail without saying why.
 * @param bufferSizes The true size of each buffer, where it is known.
 */
export function checkDocument(
  file: string,
  json: GltfJson,
  bufferSizes: (number | undefined)[],
): void {
  json.bufferViews?.forEach(({ buffer, byteOffset = 0, byteLength, extensions }, view) => {
    const size = bufferSizes[buffer];
    // A compressed view says elsewhere where its bytes are.
    if (extensions || size === undefined || byteOffset + byteLength <= size) return;
    expectType('number', byteOffset, byteLength);
    const reason = `buffer view ${view} ends at byte ${byteOffset + byteLength} of a buffer of ${size}`;
    throw new FileError(file, `${reason}; is a file cut short?`);
  });
  json.accessors?.forEach((accessor, index) => checkAccessor(file, json, accessor, index));
  checkMeshes(file, json);
  checkNodes(file, json);
}

function checkAccessor(file: string, json: GltfJson, accessor: GltfAccessor, index: number): void {
  const { bufferView, byteOffset = 0, count } = accessor;
  const itemBytes = itemBytesOf(accessor);
  if (!(itemBytes * count >= 0)) {
    throw new FileError(file, `accessor ${index} has no valid type or count`);
  }
  if (bufferView === undefined) return checkLimit(file, 'vertices', count);
  const view = lookUp(file, json.bufferViews, bufferView, 'buffer view');
  const needed = byteOffset + (count - 1) * (view.byteStride || itemBytes) + itemBytes;
  if (needed <= view.byteLength) return;
  expectType('number', byteOffset, count, view.byteStride ?? 0, view.byteLength);
  const reason = `counts ${count} items in ${needed} bytes, but its buffer view holds ${view.byteLength}`;
  throw new FileError(file, `accessor ${index} ${reason}`);
}

function checkMeshes(file: string, json: GltfJson): void {
  let total = 0;
  for (const primitive of json.meshes?.flatMap((mesh) => mesh.primitives) ?? []) {
    const { attributes, indices = attributes.POSITION, mode = TRIANGLES_MODE } = primitive;
    for (const index of Object.values(attributes)) lookUp(file, json.accessors, index, 'accessor');
    if (primitive.material !== undefined)
      lookUp(file, json.materials, primitive.material, 'material');
    if (indices === undefined) continue;
    const { count } = lookUp(file, json.accessors, indices, 'accessor');
    total += mode === TRIANGLES_MODE ? Math.floor(count / 3) : count;
  }
  checkLimit(file, 'primitives', total);
}

/** The nodes at and below `roots`. A node with two parents is refused: it would be drawn once. */
function walkNodes(file: string, json: GltfJson, roots: number[]): Set<number> {
  const reached = new Set(roots);
  for (const index of reached) {
    for (const child of lookUp(file, json.nodes, index, 'node').children ?? []) {
      if (reached.has(child)) throw new FileError(file, `node ${child} has two parents`);
      reached.add(child);
    }
  }
  return reached;
}

function checkNodes(file: string, json: GltfJson): void {
  const { nodes = [], scenes = [] } = json;
  const rooted = walkNodes(file, json, rootNodes(json));
  const inLoop = nodes.findIndex((_, index) => !rooted.has(index));
  if (inLoop >= 0) throw new FileError(file, `the ancestors of node ${inLoop} form a loop`);

  let instances = 0;
  for (const index of walkNodes(file, json, scenes[0].nodes ?? [])) {
    const { mesh, extensions } = nodes[index];
    if (mesh === undefined) continue;
    const [accessor] = Object.values(extensions?.EXT_mesh_gpu_instancing?.attributes ?? {});
    const copies =
      accessor === undefined ? 1 : lookUp(file, json.accessors, accessor, 'accessor').count;
    instances += copies * lookUp(file, json.meshes, mesh, 'mesh').primitives.length;
  }
  if (instances > LIMITS.instances) {
    throw new FileError(
      file,
      `${instances} instances are more than the limit of ${LIMITS.instances}`,
    );
  }
}

/**
 * The shown nodes with a null in their transform. Exporters write null for NaN, which JSON lacks.
 */
export function nullPlacedNodes(file: string, json: GltfJson): number[] {
  return [...walkNodes(file, json, json.scenes![0].nodes ?? [])].filter((index) => {
    const { mesh, children, matrix, translation, rotation, scale } = json.nodes![index];
    const placesSomething = mesh !== undefined || Boolean(children?.length);
    const numbers: unknown[] = [matrix, translation, rotation, scale].flat();
    return placesSomething && numbers.includes(null);
  });
}

function lookUp<Item>(file: string, items: Item[] | undefined, index: number, noun: string): Item {
  const item = items?.[index];
  if (item) return item;
  expectType('number', index, items ? items.length : 0);
  throw new FileError(file, `${noun} ${index} of ${items?.length ?? 0} does not exist`);
}

/** A value of the wrong type would garble a message. `explainGltfError` names it instead. */
export function expectType(type: 'number' | 'string', ...values: unknown[]): void {
  if (values.some((value) => typeof value !== type)) throw new TypeError(`Expected a ${type}`);
}
