import type { LengthUnit } from '../../analysis/length-unit.js';
import type { Vec3 } from '../../index.js';
import { excerpt, FileError } from '../file-error.js';
import { checkLimit } from '../limits.js';
import { NO_VALUE } from '../mesh/attribute.js';
import { NumberList } from '../mesh/number-list.js';
import type { PolygonSoup } from '../mesh/polygon-soup.js';
import type { XmlElement } from './parse-xml.js';

const SCHEMAS = 'http://schemas.microsoft.com/3dmanufacturing/';
const CORE = `${SCHEMAS}core/2015/02`;
const MATERIAL = `${SCHEMAS}material/2015/02`;
const PRODUCTION = `${SCHEMAS}production/2015/06`;
/** The empty namespace and the draft of 2013 have the same core elements. */
const READ_NAMESPACES = [CORE, MATERIAL, PRODUCTION, `${SCHEMAS}2013/01`, ''];

/** Extensions that define geometry, by a word in their namespace's address. */
const GEOMETRY_EXTENSIONS: [RegExp, string][] = [
  [/beamlattice/, 'beam lattice'],
  [/\/slice\//, 'slice'],
  [/boolean/, 'boolean operations'],
  [/displacement/, 'displacement'],
  [/volumetric|implicit/, 'volumetric'],
  [/securecontent/, 'secure content'],
];

const UNITS = new Map<string, LengthUnit>([
  ['micron', 'µm'],
  ['millimeter', 'mm'],
  ['centimeter', 'cm'],
  ['meter', 'm'],
  ['inch', 'in'],
  ['foot', 'ft'],
]);

const NOT_PRINTABLE = 'Objects that the slicer is told not to print were read too.';

/** A build item or a component: one use of an object. */
export interface ObjectReference {
  id: number;
  /** The model part that defines the object, if it is another one. */
  path?: string;
  /** Column-major, 4 × 4. */
  matrix: Float64Array;
  error(reason: string): FileError;
}

export interface ObjectResource {
  name: string;
  positions: NumberList<Float64Array>;
  corners: NumberList<Int32Array>;
  /** For each corner, one more than the id of its colour in the soup. It is empty without colours. */
  colors: NumberList<Int32Array>;
  components: ObjectReference[];
}

/** One XML file of a 3MF package. Pass each of its elements to `read`. */
export class ModelPart {
  unit: LengthUnit = 'mm';
  readonly objects = new Map<number, ObjectResource>();
  readonly build: ObjectReference[] = [];

  /** The ids in the soup of each property group's colours. */
  private readonly groups = new Map<number, number[]>();
  private group: number[] = [];
  private object: ObjectResource | undefined;
  private objectProperty: { group?: number; index?: number } = {};
  private readonly otherNamespaces = new Set<string>();

  constructor(private readonly soup: PolygonSoup) {}

  read(element: XmlElement): void {
    if (!READ_NAMESPACES.includes(element.namespace)) return this.skip(element.namespace);
    switch (element.name) {
      case 'vertex':
        return this.readVertex(element);
      case 'triangle':
        return this.readTriangle(element);
      case 'model':
        return this.readModel(element);
      case 'object':
        return this.readObject(element);
      case 'component':
        return void this.objectOf(element).components.push(referenceOf(element));
      case 'item':
        if (element.text('printable') === '0') this.soup.warnOnce(NOT_PRINTABLE);
        return void this.build.push(referenceOf(element));
      case 'basematerials':
      case 'colorgroup':
        return void this.groups.set(element.number('id'), (this.group = []));
      case 'base':
      case 'color':
        return this.readColor(element.text('displaycolor') ?? element.text('color') ?? '');
      case 'texture2dgroup':
      case 'compositematerials':
      case 'multiproperties':
        return this.soup.warnOnce('Its textures and mixed materials are not shown.');
    }
  }

  private skip(namespace: string): void {
    if (this.otherNamespaces.has(namespace)) return;
    this.otherNamespaces.add(namespace);
    const name = extensionName(namespace);
    // Slices only repeat the mesh, unless the file requires them.
    if (!name || name === 'slice') return;
    this.soup.warnOnce(`What it defines with the ${name} extension was left out.`, 'unsupported');
  }

  private readModel(element: XmlElement): void {
    const name = element.text('unit') ?? 'millimeter';
    const unit = UNITS.get(name.toLowerCase());
    if (!unit) throw element.error(`${excerpt(name)} is not a unit of 3MF`);
    this.unit = unit;
    for (const prefix of element.text('requiredextensions')?.match(/\S+/g) ?? []) {
      const namespace = element.text(`xmlns:${prefix}`) ?? prefix;
      if (READ_NAMESPACES.includes(namespace)) continue;
      const name = extensionName(namespace) ?? `"${namespace.slice(0, 200)}"`;
      throw element.error(`it needs the ${name} extension, which is not supported`);
    }
  }

  private readObject(element: XmlElement): void {
    const id = element.number('id');
    if (this.objects.has(id)) throw element.error(`two objects have the id ${id}`);
    this.object = {
      name: element.text('name') ?? '',
      positions: new NumberList(Float64Array),
      corners: new NumberList(Int32Array),
      colors: new NumberList(Int32Array),
      components: [],
    };
    this.objects.set(id, this.object);
    const [group, index] = ['pid', 'pindex'].map((name) => element.optionalNumber(name));
    this.objectProperty = { group, index };
  }

  private readVertex(element: XmlElement): void {
    const { positions } = this.objectOf(element);
    for (const axis of ['x', 'y', 'z']) positions.push(element.number(axis));
    checkLimit(this.soup.file, 'vertices', positions.length / 3);
  }

  private readTriangle(element: XmlElement): void {
    const { positions, corners, colors } = this.objectOf(element);
    const group = this.groups.get(element.optionalNumber('pid') ?? this.objectProperty.group ?? -1);
    const first = element.optionalNumber('p1') ?? this.objectProperty.index ?? 0;
    const count = positions.length / 3;
    for (const [vertexName, propertyName] of CORNER_NAMES) {
      const vertex = element.number(vertexName);
      if (vertex >>> 0 !== vertex || vertex >= count) {
        throw element.error(`vertex ${vertex} of ${count} does not exist; they count from 0`);
      }
      const color = group?.[element.optionalNumber(propertyName) ?? first];
      if (color !== undefined) colors.set(corners.length, color + 1);
      corners.push(vertex);
    }
    checkLimit(this.soup.file, 'primitives', corners.length / 3);
  }

  /** Alpha is ignored. CAD programs write 00 for parts that are opaque. */
  private readColor(text: string): void {
    const channels = /^#(\w\w)(\w\w)(\w\w)/.exec(text)?.slice(1);
    const color = channels?.map((digits) => parseInt(digits, 16) / 255) as Vec3 | undefined;
    this.group.push(color ? this.soup.colors.add(color) : NO_VALUE);
  }

  private objectOf(element: XmlElement): ObjectResource {
    if (this.object) return this.object;
    throw element.error(`a ${element.name} is outside any object`);
  }
}

const CORNER_NAMES = [1, 2, 3].map((corner) => [`v${corner}`, `p${corner}`]);

const extensionName = (namespace: string): string | undefined =>
  GEOMETRY_EXTENSIONS.find(([pattern]) => pattern.test(namespace))?.[1];

function referenceOf(element: XmlElement): ObjectReference {
  const text = element.text('transform')?.trim() || '1 0 0 0 1 0 0 0 1 0 0 0';
  const values = text.split(/\s+/).map(Number);
  if (values.length !== 12 || !values.every(Number.isFinite)) {
    throw element.error(`the transform ${excerpt(text)} is not twelve numbers`);
  }
  const matrix = [0, 3, 6, 9].flatMap((at) => [...values.slice(at, at + 3), at === 9 ? 1 : 0]);
  const { file, place } = element.error('');
  return {
    id: element.number('objectid'),
    path: element.textIn(PRODUCTION, 'path'),
    matrix: Float64Array.from(matrix),
    error: (reason) => new FileError(file, reason, place),
  };
}
