/** The browser reads the address some time after the click, and does not say when. */
const KEEP_MILLISECONDS = 60_000;

/** A name for what is exported from a model: `part.stl` and `section.svg` give `part-section.svg`. */
export function exportName(modelName: string, ending: string): string {
  return `${modelName.replace(/\.\w+$/, '')}-${ending}`;
}

/** Hands the user a file. */
export function download(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MILLISECONDS);
}
