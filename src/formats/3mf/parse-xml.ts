import { SaxesParser } from 'saxes';
import { excerpt, FileError } from '../file-error.js';
import { WINDOW_BYTES, type ByteSource } from '../input/byte-source.js';
import { NOT_FINITE } from '../input/text-scanner.js';

/** An opening tag. Its methods throw a `FileError` that gives the tag's line. */
export class XmlElement {
  /** The name without its prefix, and the address of its namespace. */
  name = '';
  namespace = '';
  attributes: Record<string, { local: string; uri: string; value: string } | undefined> = {};

  constructor(
    private readonly file: string,
    private readonly parser: { line: number },
  ) {}

  get line(): number {
    return this.parser.line;
  }

  error(reason: string): FileError {
    return new FileError(this.file, reason, { line: this.line });
  }

  text(name: string): string | undefined {
    return this.attributes[name]?.value;
  }

  /** An attribute of another namespace, whatever prefix the file gives that. */
  textIn(namespace: string, name: string): string | undefined {
    const all = Object.values(this.attributes);
    return all.find((each) => each?.uri === namespace && each.local === name)?.value;
  }

  number(name: string): number {
    const text = this.text(name);
    if (!text?.trim()) throw this.error(`a ${this.name} has no "${name}"`);
    const value = Number(text);
    if (!Number.isNaN(value) || NOT_FINITE.test(text)) return value;
    const hint = text.includes(',') ? ' (it has a decimal comma)' : '';
    throw this.error(`${excerpt(text)} is not a number${hint}`);
  }

  optionalNumber(name: string): number | undefined {
    return this.text(name) ? this.number(name) : undefined;
  }
}

/** Streams a document, and calls `onElement` for each opening tag with one reused object. */
export async function parseXml(
  source: ByteSource,
  onElement: (element: XmlElement) => void,
): Promise<void> {
  // A prefix that its writer forgot to declare stands for a namespace of its own.
  const parser = new SaxesParser({ xmlns: true, resolvePrefix: (prefix: string) => prefix });
  const element = new XmlElement(source.name, parser);
  parser.on('error', ({ message }) => {
    throw element.error(`it is not valid XML: ${message.replace(/^[\d:]+ |\.$/g, '')}`);
  });
  parser.on('opentag', ({ local, uri, attributes }) => {
    element.name = local;
    element.namespace = uri;
    element.attributes = attributes;
    onElement(element);
  });
  const decoder = new TextDecoder();
  for (let start = 0; start < source.size; start += WINDOW_BYTES) {
    parser.write(decoder.decode(await source.read(start, WINDOW_BYTES), { stream: true }));
  }
  parser.close();
}
