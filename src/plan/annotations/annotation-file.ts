import type { Annotation } from './annotation.js';
import { checkAnnotation } from './check-annotation.js';

const FORMAT = 'boxwood-annotations';
const VERSION = 1;

export interface AnnotationFile {
  /** The fingerprint of the model that they were made on. */
  model?: string;
  /**
   * Only in browser storage: the ids of the earlier saves that this one includes, and then its own
   * id.
   */
  lineage?: string[];
  annotations: Annotation[];
}

/** JSON with one annotation on each line, so that two versions compare well. */
export function writeAnnotations({ model, lineage, annotations }: AnnotationFile): string {
  const head = JSON.stringify({ format: FORMAT, version: VERSION, model, lineage }).slice(0, -1);
  const lines = annotations.map(({ id, type, axis, points, text }) =>
    JSON.stringify({ id, type, axis, points, text }),
  );
  return `${head},"annotations":[\n${lines.join(',\n')}\n]}\n`;
}

/** Reads all or nothing: it throws an error that names the first fault. */
export function readAnnotations(text: string): AnnotationFile {
  const { format, version, model, lineage, annotations } = fieldsOf(parse(text));
  if (format !== FORMAT) throw new Error('It is not a file of Boxwood annotations');
  if (typeof version === 'number' && version > VERSION) {
    throw new Error(`It is of version ${version}, which needs a newer Boxwood`);
  }
  if (version !== VERSION) throw new Error('It has no valid version');
  if (!Array.isArray(annotations)) throw new Error('It has no list of annotations');

  const ids = new Set<string>();
  return {
    model: typeof model === 'string' ? model : undefined,
    lineage: Array.isArray(lineage)
      ? lineage.filter((name) => typeof name === 'string')
      : undefined,
    annotations: annotations.map((entry, at) => readAnnotation(entry, at + 1, ids)),
  };
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch (cause) {
    throw new Error(`It is not valid JSON (${(cause as Error).message})`, { cause });
  }
}

const fieldsOf = (value: unknown): Record<string, unknown> =>
  Object(value) as Record<string, unknown>;

function readAnnotation(entry: unknown, place: number, ids: Set<string>): Annotation {
  const { id, type, axis, points, text = '' } = fieldsOf(entry);
  const annotation = { id, type, axis, points, text } as Annotation;
  checkAnnotation(annotation, place);
  if (ids.has(annotation.id)) throw new RangeError(`Annotation ${place} needs an id of its own`);
  ids.add(annotation.id);
  return annotation;
}
