import { excerpt, FileError } from '../file-error.js';
import type { ByteSource } from '../input/byte-source.js';
import { scanLines } from '../input/scan-lines.js';
import type { TextScanner } from '../input/text-scanner.js';
import { PolygonSoup } from '../mesh/polygon-soup.js';
import { VertexWelder } from './vertex-welder.js';

export async function readAsciiStl(source: ByteSource): Promise<PolygonSoup> {
  const reader = new AsciiStlReader(source.name);
  await scanLines(source, (scanner) => {
    while (scanner.hasWord()) reader.readKeyword(scanner);
  });
  return reader.finish();
}

class AsciiStlReader {
  private readonly soup: PolygonSoup;
  private readonly welder: VertexWelder;
  private readonly solidNames = new Set<string>();
  /** The line where the current facet began, or 0 between facets. */
  private facetLine = 0;
  private cornerCount = 0;
  /** Whether an "endsolid" has come after the last solid and facet. */
  private isClosed = false;
  /** The error for the first line that is not STL. It is dropped if a solid follows that line. */
  private preambleError: FileError | null = null;

  constructor(file: string) {
    this.soup = new PolygonSoup(file);
    this.welder = new VertexWelder(this.soup);
  }

  readKeyword(scanner: TextScanner): void {
    if (this.preambleError) {
      this.seekSolid(scanner);
    } else if (scanner.accept('vertex')) {
      this.welder.addCorner(scanner.number(), scanner.number(), scanner.number());
      this.facetLine ||= scanner.line;
      this.cornerCount++;
    } else if (scanner.accept('facet')) {
      this.endFacet();
      this.facetLine = scanner.line;
    } else if (scanner.accept('normal')) {
      // Stored normals are often zero or wrong, and the winding says the same.
      for (let axis = 0; axis < 3; axis++) scanner.skipWord();
    } else if (scanner.accept('endloop') || scanner.accept('endfacet')) {
      this.endFacet();
    } else if (!scanner.accept('outer') && !scanner.accept('loop')) {
      this.readRareKeyword(scanner, scanner.word());
    }
  }

  finish(): PolygonSoup {
    const { soup, preambleError } = this;
    if (preambleError) throw preambleError;
    this.endFacet();
    if (soup.runs.length === 0) {
      throw new FileError(soup.file, 'no geometry found: the file has no facets');
    }
    if (!this.isClosed)
      soup.warnings.push('There is no final "endsolid", so the file may be cut short.');
    return soup;
  }

  /** Skips the lines before the first solid, unless they hold geometry, which would be lost. */
  private seekSolid(scanner: TextScanner): void {
    if (scanner.accept('vertex')) throw this.preambleError!;
    const isSolid = scanner.accept('solid');
    const name = scanner.name();
    if (!isSolid) return;
    this.soup.warnings.push(`What comes before "solid" in line ${scanner.line} was skipped.`);
    this.preambleError = null;
    this.startSolid(name);
  }

  private readRareKeyword(scanner: TextScanner, word: string): void {
    if (/^solid/i.test(word)) this.startSolid(scanner.name());
    else if (/^endsolid/i.test(word)) this.endSolid(scanner);
    else if (/^(color|\0+)$/i.test(word)) scanner.name();
    else if (/^end$/i.test(word) && scanner.hasWord()) {
      if (scanner.accept('solid')) this.endSolid(scanner);
      else if (scanner.accept('facet') || scanner.accept('loop')) this.endFacet();
    } else this.handleUnknownWord(scanner, word);
  }

  private handleUnknownWord(scanner: TextScanner, word: string): void {
    const error = scanner.error(`${excerpt(word)} is not a word of ASCII STL`);
    const hasBegun = this.solidNames.size > 0 || this.soup.vertexCount > 0 || this.facetLine > 0;
    if (hasBegun) throw error;
    this.preambleError = error;
    scanner.name();
  }

  private endSolid(scanner: TextScanner): void {
    this.endFacet();
    this.isClosed = true;
    scanner.name();
  }

  /** Solids stay apart even if they have one name, as they often do. */
  private startSolid(name: string): void {
    this.endFacet();
    const { solidNames } = this;
    const unique = solidNames.has(name) ? `${name || 'Solid'} ${solidNames.size + 1}` : name;
    solidNames.add(unique);
    this.isClosed = false;
    this.soup.setStyle('part', unique);
  }

  private endFacet(): void {
    if (this.facetLine === 0) return;
    if (this.cornerCount < 3) {
      const reason = `a facet has ${this.cornerCount} of its 3 vertices; is the file cut short?`;
      throw new FileError(this.soup.file, reason, { line: this.facetLine });
    }
    this.soup.endElement('triangles');
    this.facetLine = this.cornerCount = 0;
    this.isClosed = false;
  }
}
