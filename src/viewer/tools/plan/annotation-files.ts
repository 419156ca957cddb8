import { readAnnotations, type AnnotationFile } from 'boxwood-bvh/plan';
import { listNames } from '../../../text/list-names.js';
import type { Viewer } from '../../viewer.js';
import { formatBytes } from '../../../text/format-number.js';
import { messageOf } from '../../widgets/messages.js';

const LARGEST_FILE = 100e6;

/**
 * The annotation files to import, among JSON files that came with a model. A folder may hold those
 * of other models too, and JSON that is none of ours. Only the first open model keeps annotations,
 * so those of an added one would be saved with the wrong model.
 */
export async function companionsOf(
  { workspace, messages }: Viewer,
  files: File[],
): Promise<File[]> {
  const { name, fingerprint } = workspace.models[0];
  const [found, own]: File[][] = [[], []];
  for (const file of files) {
    // By the text, so that a damaged file is found too, and its import names the fault.
    const text = await file.slice(0, LARGEST_FILE).text();
    if (!text.includes('"boxwood-annotations"')) continue;
    found.push(file);
    if (text.includes(`"${fingerprint}"`)) own.push(file);
  }
  if (found.length === 1 && workspace.models.length === 1) return found;
  const left = found.filter((file) => !own.includes(file)).map((file) => file.name);
  if (left.length > 0) {
    messages.notice(`Not made on ${name}, and not imported: ${listNames(left)}.`);
  }
  return own;
}

/** Rejects with a sentence for the user. */
export async function readAnnotationFile(file: File): Promise<AnnotationFile> {
  try {
    if (file.size > LARGEST_FILE) throw new Error(`It is over ${formatBytes(LARGEST_FILE)}`);
    return readAnnotations(decode(await file.arrayBuffer()));
  } catch (cause) {
    throw new Error(`${file.name} was not imported. ${messageOf(cause)}.`, { cause });
  }
}

/** Strictly, or the accents of a file in another encoding would be lost in silence. */
function decode(bytes: ArrayBuffer): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error('It is not saved as UTF-8', { cause });
  }
}
