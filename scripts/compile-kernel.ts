// Compiles the AssemblyScript kernel and embeds it in a module, so that it has no path to configure.

import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const OPTIONS = {
  optimizeLevel: '3',
  shrinkLevel: '0',
  runtime: 'stub',
  enable: 'simd',
  outFile: 'kernel.wasm',
};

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
  'src/kernel/compiled.ts',
  `// Made by scripts/compile-kernel.ts.\nexport const KERNEL_BASE64: string =\n  '${Buffer.from(wasm).toString('base64')}';\n`,
);
