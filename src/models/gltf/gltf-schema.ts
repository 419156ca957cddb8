// The members of a glTF document that loading depends on. Many files break the specification in
// ways that do no harm, so this is consulted only to explain a failure, never to refuse a file.

import { COMPONENT_BYTES, COMPONENTS } from './gltf-json.js';

type Members = Record<string, unknown>;

/** Returns what is wrong with the value at a path, as a clause, or undefined if nothing is. */
type Rule = (value: unknown, path: string, document: Members) => string | undefined;

const isObject = (value: unknown): value is Members =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isCount = (value: unknown): value is number => Number.isInteger(value) && Number(value) >= 0;

function rule(expected: string, holds: (value: unknown) => boolean): Rule {
  return (value, path) => (holds(value) ? undefined : `${path} must be ${expected}`);
}

const text = rule('a string', (value) => typeof value === 'string');
const count = rule('a whole number from 0', isCount);
const number = rule('a number', (value) => typeof value === 'number');

const oneOf = (choices: unknown[]): Rule =>
  rule(`one of ${choices.join(', ')}`, (value) => choices.includes(value));

/** Exporters write NaN as null, which is read as 0. */
const numbers = (length: number): Rule =>
  rule(
    `a list of ${length} numbers`,
    (value) =>
      Array.isArray(value) &&
      value.length === length &&
      value.every((item) => typeof item === 'number' || item === null),
  );

function indexInto(name: string): Rule {
  return (value, path, document) => {
    if (!isCount(value)) return `${path} must be an index into ${name}`;
    const items = document[name] ?? [];
    if (!Array.isArray(items)) return `${name} must be a list`;
    return value < items.length
      ? undefined
      : `${path} refers to ${name}[${value}], which does not exist`;
  };
}

function listOf(item: Rule): Rule {
  return (value, path, document) =>
    Array.isArray(value)
      ? value.map((each, at) => item(each, `${path}[${at}]`, document)).find(Boolean)
      : `${path} must be a list`;
}

/** `others` is the rule for the members that are not named. */
function object(members: Record<string, Rule>, required: string[] = [], others?: Rule): Rule {
  return (value, path, document) => {
    if (!isObject(value)) return `${path || 'the document'} must be an object`;
    const pathOf = (name: string): string => (path ? `${path}.${name}` : name);
    const missing = required.find((name) => value[name] === undefined);
    if (missing) return `${pathOf(missing)} is missing`;
    const ruleOf = (name: string): Rule | undefined =>
      Object.hasOwn(members, name) ? members[name] : others;
    return Object.keys(value)
      .map((name) => ruleOf(name)?.(value[name], pathOf(name), document))
      .find(Boolean);
  };
}

const anyObject = object({});
const extensions = (known: Record<string, Rule> = {}): Rule => object(known, [], anyObject);
const named = { name: text, extensions: extensions() };

const accessorIndex = indexInto('accessors');
const viewIndex = indexInto('bufferViews');
const nodeIndex = indexInto('nodes');
const lightIndex: Rule = (value, path, document) => {
  const shared = (Object(document.extensions) as Members).KHR_lights_punctual;
  return indexInto('lights')(value, path, Object(shared) as Members);
};
const attributes = object({}, [], accessorIndex);
const componentType = oneOf(Object.keys(COMPONENT_BYTES).map(Number));
const textureInfo = object({ index: indexInto('textures'), extensions: extensions() }, ['index']);

const node = object({
  name: text,
  mesh: indexInto('meshes'),
  skin: indexInto('skins'),
  camera: indexInto('cameras'),
  children: listOf(nodeIndex),
  matrix: numbers(16),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
  weights: listOf(number),
  extensions: extensions({
    EXT_mesh_gpu_instancing: object({ attributes }, ['attributes']),
    KHR_lights_punctual: object({ light: lightIndex }),
  }),
});

const draco = object({ bufferView: viewIndex, attributes: anyObject }, [
  'bufferView',
  'attributes',
]);

const primitive = object(
  {
    attributes,
    indices: accessorIndex,
    material: indexInto('materials'),
    mode: oneOf([0, 1, 2, 3, 4, 5, 6]),
    targets: listOf(attributes),
    extensions: extensions({ KHR_draco_mesh_compression: draco }),
  },
  ['attributes'],
);

const viewAndOffset = { bufferView: viewIndex, byteOffset: count };
const sparse = object(
  {
    count,
    indices: object({ ...viewAndOffset, componentType }, ['bufferView', 'componentType']),
    values: object(viewAndOffset, ['bufferView']),
  },
  ['count', 'indices', 'values'],
);

const accessor = object(
  {
    ...viewAndOffset,
    componentType,
    count,
    type: oneOf(Object.keys(COMPONENTS)),
    min: listOf(number),
    max: listOf(number),
    sparse,
  },
  ['componentType', 'count', 'type'],
);

const bufferView = object(
  {
    ...named,
    buffer: indexInto('buffers'),
    byteOffset: count,
    byteLength: count,
    byteStride: count,
  },
  ['buffer', 'byteLength'],
);

const material = object({
  ...named,
  pbrMetallicRoughness: object({
    baseColorFactor: numbers(4),
    baseColorTexture: textureInfo,
    metallicRoughnessTexture: textureInfo,
  }),
  emissiveFactor: numbers(3),
  emissiveTexture: textureInfo,
  normalTexture: textureInfo,
  occlusionTexture: textureInfo,
});

const mesh = object({ ...named, primitives: listOf(primitive), weights: listOf(number) }, [
  'primitives',
]);
const skin = object({ joints: listOf(nodeIndex), inverseBindMatrices: accessorIndex }, ['joints']);
const light = object({ type: oneOf(['directional', 'point', 'spot']) }, ['type']);

const gltf = object(
  {
    asset: object({ version: text }, ['version']),
    extensionsUsed: listOf(text),
    extensionsRequired: listOf(text),
    extensions: extensions({ KHR_lights_punctual: object({ lights: listOf(light) }, ['lights']) }),
    scene: indexInto('scenes'),
    scenes: listOf(object({ ...named, nodes: listOf(nodeIndex) })),
    nodes: listOf(node),
    meshes: listOf(mesh),
    skins: listOf(skin),
    cameras: listOf(object({ ...named, type: oneOf(['perspective', 'orthographic']) }, ['type'])),
    accessors: listOf(accessor),
    bufferViews: listOf(bufferView),
    buffers: listOf(object({ uri: text, byteLength: count }, ['byteLength'])),
    materials: listOf(material),
    textures: listOf(
      object({ ...named, source: indexInto('images'), sampler: indexInto('samplers') }),
    ),
    images: listOf(object({ ...named, uri: text, bufferView: viewIndex })),
    samplers: listOf(anyObject),
  },
  ['asset'],
);

/** The first member that is missing, has the wrong type or refers to nothing, as a clause. */
export function findSchemaFault(document: unknown): string | undefined {
  return gltf(document, '', document as Members);
}
