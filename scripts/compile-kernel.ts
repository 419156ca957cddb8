// Compiles the AssemblyScript kernel and embeds it in a module, so that it has no path to configure.

import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const TARGET = join('src', 'kernel', 'compiled.ts');

const OPTIONS = {
  optimizeLevel: '3',
  shrinkLevel: '0',
  runtime: 'stub',
  enable: 'simd',
  outFile: 'kernel.wasm',
};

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

const { default: asc } = await import('assemblyscript/asc');
let wasm: Uint8Array | undefined;
const { error, stderr } = await asc.main(
  [
    'src/kernel/assembly/index.ts',
    '--noAssert',
    ...Object.entries(OPTIONS).flatMap(([name, value]) => [`--${name}`, value]),
  ],
  {
    writeFile(_name, contents) {
      wasm = contents as Uint8Array;
    },
  },
);
if (error || !wasm) throw new Error(`The kernel did not compile:\n${stderr.toString()}`);

writeFileSync(
  TARGET,
  `${heading}\nexport const KERNEL_BASE64: string =\n  '${Buffer.from(wasm).toString('base64')}';\n`,
);
