// Compiles the AssemblyScript kernel and embeds it in a module, so that it has no path to configure.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { textOfCode } from '../src/kernel/code-text.js';

const TARGET = join('src', 'kernel', 'compiled.ts');

const COMPILER = 'node_modules/assemblyscript/bin/asc.js';
const OUTPUT = 'node_modules/.cache/boxwood/kernel.wasm';
const OPTIONS = '--optimizeLevel 3 --shrinkLevel 0 --noAssert --runtime stub --enable simd';
/** They warn of 64-bit memory and of vectors crossing to JavaScript; the kernel has neither. */
const SILENCED = '--disableWarning 201 --disableWarning 112';

/** Of all that the kernel may import, of these options and of the compiler's version. */
function hashInputs(): string {
  const sources = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .map((name) => join('src', name))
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
const text = JSON.stringify(textOfCode(readFileSync(OUTPUT)));
writeFileSync(TARGET, `${heading}\nexport const KERNEL_TEXT: string = ${text};\n`);
