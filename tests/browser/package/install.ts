import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import manifest from '../../../package.json';

export const checkout = join(import.meta.dirname, '../../..');
const NOT_COPIED = ['.git', 'node_modules', 'dist'];

/** A user's environment: not a test's, and not that of the npm which runs the tests. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(NODE_ENV|VITEST.*|GIT_.*|npm_config_local_prefix)$/.test(name),
  ),
);

/** Returns what the program printed. A failure's message has all of that too. */
export function run(cwd, program, ...args) {
  return promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 }).then(
    ({ stdout }) => stdout,
    (error) => Promise.reject(Object.assign(error, { message: error.message + error.stdout })),
  );
}

export function borrow(project, name) {
  mkdirSync(join(project, 'node_modules', name, '..'), { recursive: true });
  symlinkSync(join(checkout, 'node_modules', name), join(project, 'node_modules', name));
}

async function pack(cwd, destination, ...args) {
  const printed = await run(cwd, 'npm', 'pack', '--pack-destination', destination, ...args);
  return printed.match(/^\S+\.tgz$/gm).map((name) => join(destination, name));
}

/** An unbuilt copy of the working tree in `folder`, as a git repository, and ways to install it. */
export async function copySource(folder) {
  const source = join(folder, 'source');
  const filter = (path) => !NOT_COPIED.includes(relative(checkout, path));
  cpSync(checkout, source, { recursive: true, filter });
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.test'];
  await run(source, 'git', 'init');
  await run(source, 'git', 'add', '.');
  await run(source, 'git', ...author, 'commit', '--quiet', '--no-gpg-sign', '-m', 'A copy');
  symlinkSync(join(checkout, 'node_modules'), join(source, 'node_modules'));

  // The declared dependencies come as tarballs, so that no registry is asked for them.
  const packInstalled = (...names) =>
    pack(checkout, folder, '--ignore-scripts', ...names.map((name) => `./node_modules/${name}`));
  const dependencies = await packInstalled(...Object.keys(manifest.dependencies));

  return {
    gitUrl: `git+${pathToFileURL(source)}`,
    pack: async () => (await pack(source, folder))[0],
    packInstalled,
    /** Into a new, empty project. A build from git finds its tools in the cache of `npm ci`. */
    async install(name, ...specifiers) {
      const project = join(folder, name);
      mkdirSync(project);
      writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
      await run(
        project,
        'npm',
        'install',
        '--prefer-offline',
        '--no-audit',
        ...specifiers,
        ...dependencies,
      );
      cpSync(join(import.meta.dirname, 'consumer'), project, { recursive: true });
      cpSync(join(checkout, 'examples/measure.js'), join(project, 'measure.js'));
      return project;
    },
  };
}
