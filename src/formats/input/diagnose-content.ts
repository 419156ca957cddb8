import type { FileContent } from './byte-source.js';

const HEAD_BYTES = 1024;

/** What files often hold in place of a model, by how they begin. */
const SIGNATURES: [RegExp, string][] = [
  [
    /^version https:\/\/git-lfs\./,
    'it is a Git LFS pointer, not the file itself; run "git lfs pull", or download the raw file',
  ],
  [
    /^\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype html|html|head|body)\b/is,
    'it is a web page, not the file itself; download the file that the page links to',
  ],
  [/^\s*<\?xml/, 'it is an XML document, such as the error page of a server'],
];

/**
 * Says what a file that could not be read really is, if that is something well known, such as a
 * web page or a Git LFS pointer. The answer is the `reason` for a `FileError`.
 */
export async function diagnoseContent(content: FileContent): Promise<string | undefined> {
  const head = await headOf(content);
  if (isUtf16(head)) return 'it is UTF-16 text; save it as ASCII or UTF-8';
  const text = new TextDecoder().decode(head);
  return SIGNATURES.find(([signature]) => signature.test(text))?.[1];
}

async function headOf(content: FileContent): Promise<Uint8Array | ArrayBuffer> {
  const head = content.slice(0, HEAD_BYTES);
  return 'size' in head ? head.arrayBuffer() : head;
}

/** Decoded as UTF-16, other text has no ASCII characters, and binary data has control codes. */
function isUtf16(head: Uint8Array | ArrayBuffer): boolean {
  return ['utf-16le', 'utf-16be'].some((encoding) => {
    const text = new TextDecoder(encoding).decode(head);
    return /[ -~]{4}/.test(text) && !/[^\P{Cc}\t\r\n]/u.test(text);
  });
}
