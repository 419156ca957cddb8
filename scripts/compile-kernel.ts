// Compiles the AssemblyScript kernel and embeds it in a module, so that it has no path to configure.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const TARGET = join('src', 'kernel', 'compiled.ts');

const COMPILER = 'node_modules/assemblyscript/bin/asc.js';
const OUTPUT = 'node_modules/.cache/boxwood/kernel.wasm';
const OPTIONS = '--optimizeLevel 3 --shrinkLevel 0 --noAssert --runtime stub --enable simd';
/** They warn of 64-bit memory and of vectors crossing to JavaScript; the kernel has neither. */
const SILENCED = '--disableWarning 201 --disableWarning 112';

/** Hashes every file that the kernel may import, these options and the compiler's version. */
function hashInputs(): string {
  const sources = [join('src', 'geometry'), join('src', 'kernel')]
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
    )
    .filter((path) => path.endsWith('.ts') && path !== TARGET);
  const inputs = [
    ...sources.sort(),
    import.meta.filename,
    'node_modules/assemblyscript/package.json',
  ];
  return inputs
    .reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256'))
    .digest('hex');
}

// Installing, packing and testing each ask for the kernel, and it is the slowest part of a build.
const heading = `// Made by scripts/compile-kernel.ts, from ${hashInputs()}.`;
if (existsSync(TARGET) && readFileSync(TARGET, 'utf8').startsWith(heading)) process.exit();

// As a command: importing the compiler would bring its global types into the whole project.
const options = `${OPTIONS} ${SILENCED} --outFile ${OUTPUT}`.split(' ');
execFileSync(process.execPath, [COMPILER, 'src/kernel/assembly/index.ts', ...options], {
  stdio: 'inherit',
});
const base64 = readFileSync(OUTPUT, 'base64');
writeFileSync(TARGET, `${heading}\nexport const KERNEL_BASE64: string = '${base64}';\n`);
