import { realpathSync, statSync } from 'node:fs';
import { posix, resolve, sep } from 'node:path';
import { extensionOf } from '../viewer/model/sources/file-names.js';
import { MODEL_EXTENSIONS } from '../viewer/model/sources/model-format.js';
import { diskFile, findSideFile, isRelative, isSideFile } from './disk-file.js';
import { sideReferences } from './side-references.js';

/** A route mirrors the disk, so that `../textures/wood.png` means the same in the browser. */
export const routeOf = (path: string): string => posix.join('/', ...resolve(path).split(sep));

export interface ModelRoutes {
  /** The file to serve for a route now, with its links resolved; undefined if there is none. */
  get(route: string): string | undefined;
}

/**
 * The routes that the viewer may ask for: the models, and what they refer to. A file can become a
 * link while the server runs, so each request checks again what the path leads to.
 */
export async function modelRoutes(models: string[]): Promise<ModelRoutes> {
  const paths = await findRoutes(models);
  const namedTargets = new Map(models.map((model) => [resolve(model), targetOf(model)]));
  return {
    get(route) {
      const path = paths.get(route);
      const target = path && targetOf(path);
      if (!target) return undefined;
      if (!namedTargets.has(path)) return isSideFile(target) ? target : undefined;
      // The user named the model, so it may have any name; what replaces it must be a model too.
      return target === namedTargets.get(path) || isModelName(target) ? target : undefined;
    },
  };
}

const isModelName = (path: string): boolean =>
  [...MODEL_EXTENSIONS, 'zip'].includes(extensionOf(path));

function targetOf(path: string): string | undefined {
  try {
    const target = realpathSync(path);
    return statSync(target).isFile() ? target : undefined;
  } catch {
    return undefined;
  }
}

async function findRoutes(models: string[]): Promise<Map<string, string>> {
  const routes = new Map(models.map((path) => [routeOf(path), resolve(path)]));
  // A map's iterator also visits what is added on the way: here, an OBJ's MTL files.
  for (const [route, path] of routes) {
    const isModel = models.some((model) => routeOf(model) === route);
    if (!isModel && extensionOf(path) !== 'mtl') continue;
    // Of a file that cannot be read, the viewer will say why.
    const references = await diskFile(path)
      .then(sideReferences)
      .catch(() => []);
    for (const reference of new Set(references)) {
      const found =
        (await findSideFile(path, reference)) ?? (await renamedLibrary(path, references));
      const asked = askedRoute(route, reference);
      if (found && !routes.has(asked)) routes.set(asked, found);
    }
  }
  return routes;
}

/** Where the viewer asks for a reference. If that leads out of all routes, it tries the bare name. */
function askedRoute(from: string, reference: string): string {
  const written = reference.replaceAll('\\', '/');
  const staysInside =
    isRelative(written) && !posix.join('.', from, '..', written).startsWith('../');
  return posix.join(from, '..', staysInside ? written : posix.basename(written));
}

/** As in the viewer, an OBJ's only MTL may have been renamed along with it. */
async function renamedLibrary(path: string, references: string[]): Promise<string | undefined> {
  if (extensionOf(path) !== 'obj' || references.length !== 1) return undefined;
  return findSideFile(path, posix.basename(routeOf(path)).replace(/obj$/i, 'mtl'));
}
