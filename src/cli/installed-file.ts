import { createRequire } from 'node:module';

/**
 * The path of a package or of a file in one, or undefined if it is not installed. It is looked for
 * only beside Boxwood, since the folder of a model may hold anyone's code.
 */
export function installedFile(specifier: string): string | undefined {
  try {
    return createRequire(import.meta.url).resolve(specifier);
  } catch {
    return undefined;
  }
}
