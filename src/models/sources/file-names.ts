/** Without its folders, whichever system wrote the path. */
export function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1)!;
}

/** In lower case, and without the dot. */
export function extensionOf(name: string): string {
  return /\.([^./]+)$/.exec(name)?.[1].toLowerCase() ?? '';
}

/** Undoes percent-escapes. Names such as "100%.png" are often written without them. */
export function unescapeUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
