import { realpathSync, statSync } from 'node:fs';
import { posix, resolve, sep } from 'node:path';
import {
  extensionOf,
  findSideFile,
  formatByExtension,
  isRelative,
  sideReferencesOf,
} from '../models/index.js';
import { diskFile, isSideFile } from './disk-file.js';

/** A route mirrors the disk, so that `../textures/wood.png` means the same in the browser. */
export const routeOf = (path: string): string => posix.join('/', ...resolve(path).split(sep));

/** The file to serve for a route now, with its links resolved; undefined if there is none. */
export type ModelRoutes = (route: string) => string | undefined;

/**
 * The routes that the viewer may ask for: the models, and what they refer to. A file can become a
 * link while the server runs, so each request checks again what the path leads to.
 */
export async function modelRoutes(models: string[]): Promise<ModelRoutes> {
  const paths = await findRoutes(models);
  const namedTargets = new Map(models.map((model) => [resolve(model), realFileAt(model)]));
  return (route) => {
    const path = paths.get(route);
    const target = path && realFileAt(path);
    if (!target) return undefined;
    if (!namedTargets.has(path)) return isSideFile(target) ? target : undefined;
    // The user named the model, so it may have any name. A new link target must be named as a
    // model.
    return target === namedTargets.get(path) || formatByExtension(target) ? target : undefined;
  };
}

function realFileAt(path: string): string | undefined {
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
    // A file that cannot be read is still served, so that the viewer can say what is wrong with it.
    await addSideFiles(routes, route, path).catch(() => {});
  }
  return routes;
}

async function addSideFiles(
  routes: Map<string, string>,
  route: string,
  path: string,
): Promise<void> {
  const file = await diskFile(path, isSideFile);
  for (const reference of await sideReferencesOf(file)) {
    const requested = requestedRoute(route, reference[0]);
    if (routes.has(requested)) continue;
    const found = await findSideFile(file, reference).catch(() => undefined);
    if (found) routes.set(requested, found.path);
  }
}

/** A route at which the viewer will ask for a side file: its path, or else its bare name. */
function requestedRoute(from: string, reference: string): string {
  const written = reference.replaceAll('\\', '/');
  const staysInside =
    isRelative(written) && !posix.join('.', from, '..', written).startsWith('../');
  return posix.join(from, '..', staysInside ? written : posix.basename(written));
}
