import { listNames } from './list-names.js';

/** What to tell the user of images that were not found, or not understood. */
export function textureNotices(missing: string[], unreadable: string[], absence: string): string[] {
  return [
    missing.length > 0 && `A texture ${absence}: ${listNames(missing)}.`,
    unreadable.length > 0 && `A texture could not be decoded: ${listNames(unreadable)}.`,
  ].filter((notice) => notice !== false);
}
