// occt-import-js flattens every subassembly into a list of solids, and often loses their names. The
// product structure of the STEP file still has them, in the same order.

import { addTo } from '../../geometry/multimap.js';

const STRUCTURE_ENTITY =
  /#(\d+)\s*=\s*(PRODUCT(?:_DEFINITION(?:_FORMATION\w*|_WITH_ASSOCIATED_DOCUMENTS)?)?|NEXT_ASSEMBLY_USAGE_OCCURRENCE)\s*\(((?:'[^']*'|[^';])*);/g;
const STRING = /'(?:[^']|'')*'/g;

/** The products of a STEP file, and which of them each assembly holds. */
export class ProductStructure {
  private readonly names = new Map<string, string>();
  /** A definition refers to a version, and that to a product. */
  private readonly firstReferences = new Map<string, string>();
  private readonly components = new Map<string, string[]>();

  constructor(text: string) {
    for (const [, id, type, body] of text.matchAll(STRUCTURE_ENTITY)) {
      const [first, second] = body.replace(STRING, '').match(/(?<=#)\d+/g) ?? [];
      if (type === 'PRODUCT') {
        const [code, name] = (body.match(STRING) ?? []).map(decodeString);
        this.names.set(id, name || code);
      } else if (first && type.startsWith('PRODUCT')) {
        this.firstReferences.set(id, first);
      } else if (first && second) {
        addTo(this.components, first, second);
      }
    }
  }

  /**
   * The names of an assembly's parts, given the number of faces of each of its solids. Undefined
   * unless there is one solid for each part, and all copies of a part have as many faces.
   */
  partNames(assembly: string, faceCounts: number[]): (string | undefined)[] | undefined {
    const [definition, namesake] = [...this.components.keys()].filter(
      (id) => this.nameOf(id) === assembly,
    );
    if (!definition || namesake) return undefined;
    const parts: string[] = [];
    // The depth and the length are bounded, since a bad file can have a loop.
    const visit = (id: string, depth: number): boolean => {
      const children = this.components.get(id);
      if (children) return depth < MAX_DEPTH && children.every((child) => visit(child, depth + 1));
      parts.push(id);
      return parts.length <= faceCounts.length;
    };
    if (!visit(definition, 0) || parts.length !== faceCounts.length) return undefined;
    const facesOf = new Map(parts.map((id, at) => [id, faceCounts[at]]));
    const isConsistent = parts.every((id, at) => facesOf.get(id) === faceCounts[at]);
    return isConsistent ? parts.map((id) => this.nameOf(id)) : undefined;
  }

  private nameOf(definition: string): string | undefined {
    const version = this.firstReferences.get(definition) ?? '';
    return this.names.get(this.firstReferences.get(version) ?? '');
  }
}

const MAX_DEPTH = 100;

/** Undoes the escapes of ISO 10303-21: a doubled quote, and characters in hexadecimal. */
function decodeString(quoted: string): string {
  const characters = (digits: string): string =>
    digits.replace(/.{2,4}/g, (code) => String.fromCharCode(parseInt(code, 16)));
  return quoted
    .slice(1, -1)
    .replace(/[\r\n]/g, '')
    .replaceAll("''", "'")
    .replace(/\\X2\\(\w+)\\X0\\|\\X\\(\w\w)/g, (_, wide?: string, byte = '') =>
      characters(wide ?? (byte as string)),
    );
}
