// GLTFLoader trusts its input, so a bad file makes it throw whatever JavaScript error it runs into.
// Those mean nothing to a user and differ between browsers, so the file is read again for the cause.

import { diagnoseContent, FileError } from 'boxwood-bvh/formats';
import type { SourceFile } from '../sources/model-source.js';
import { readJsonText } from './gltf-json.js';
import { findSchemaFault } from './gltf-schema.js';

const CAUSES_BY_MESSAGE: [RegExp, string][] = [
  [/^(THREE\.DRACOLoader|Draco):|draco_\w+\.(js|wasm)/, 'its Draco geometry could not be decoded'],
  [/^Malformed buffer data/, 'its meshopt geometry could not be decoded'],
  [/allocation failed|out of memory/i, 'there is not enough memory to open it'],
];

const UNKNOWN_CAUSE = 'its parts do not fit together; the Khronos glTF Validator can say where';

/** The error to show for whatever was thrown while a glTF was being read. */
export async function explainGltfError(file: SourceFile, error: unknown): Promise<FileError> {
  if (error instanceof FileError) return error;
  // Draco's worker rejects with its message object, whose `error` is the text.
  const { message, error: decoderMessage } = Object(error) as { message?: string; error?: string };
  const known = CAUSES_BY_MESSAGE.find(([pattern]) =>
    pattern.test(message ?? decoderMessage ?? ''),
  );
  const reason = known?.[1] ?? (await diagnoseContent(file.content));
  if (reason) return new FileError(file.name, reason);

  const text = await readJsonText(file.content);
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch {
    return explainSyntax(file.name, text);
  }
  return new FileError(file.name, explainDocument(document));
}

/**
 * The error to show when a glTF's trees cannot be built. Errors from the builder keep their text.
 */
export async function explainIndexingError(file: SourceFile, error: unknown): Promise<FileError> {
  const isFromBuilder = !(error instanceof FileError || error instanceof TypeError);
  if (isFromBuilder) return new FileError(file.name, (error as Error).message);
  return explainGltfError(file, error);
}

function explainDocument(document: unknown): string {
  const { asset, meshes } = Object(document) as { asset?: { version?: unknown }; meshes?: unknown };
  // glTF 1 keeps its meshes by name, and its version may be a number or be missing.
  const hasOldLayout = typeof meshes === 'object' && meshes !== null && !Array.isArray(meshes);
  const version = parseFloat(String(asset?.version));
  if (version < 2 || (hasOldLayout && Number.isNaN(version))) {
    return 'it is glTF 1, not glTF 2; convert it, or export it again';
  }
  return `it is not valid glTF 2: ${findSchemaFault(document) ?? UNKNOWN_CAUSE}`;
}

const JSON_STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;
/** Outside strings: a word that JSON lacks, such as NaN, a comment, or a comma before a bracket. */
const JSON_MISTAKE = /\b(?!(?:true|false|null)\b)[a-z_]\w*|\/[/*]|'|,(?=\s*[\]}])/i;

function explainSyntax(name: string, text: string): FileError {
  if (!/^\s*\{/.test(text)) return new FileError(name, 'it is neither GLB nor the JSON of a glTF');
  const bare = text.replace(JSON_STRING, '0');
  const countOf = (brackets: RegExp): number => bare.match(brackets)?.length ?? 0;
  const isUnclosed = countOf(/[[{]/g) > countOf(/[\]}]/g);
  const mistake = JSON_MISTAKE.exec(bare);
  // A text that is cut within a string ends in what looks like a stray word.
  if (isUnclosed && !(mistake && /\}\s*$/.test(bare))) {
    return new FileError(name, 'it is not valid JSON: it ends too early, as if it were cut short');
  }
  if (!mistake) return new FileError(name, 'it is not valid JSON');
  const line = bare.slice(0, mistake.index).split('\n').length;
  return new FileError(name, `it is not valid JSON: "${mistake[0]}" is out of place`, { line });
}
