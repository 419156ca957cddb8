import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { generateModels, loadDragon, loadFile } from './load-models.js';
import type { Suite, SuiteContext } from './suite.js';

const names = readdirSync(new URL('suites', import.meta.url)).map((file) =>
  file.replace('.ts', ''),
);

const USAGE = `npm run bench -- [files…] [options]

  --suite NAME     ${names.join(', ')}, or all. May be repeated. Default: tree
  --only PATTERN   Run only the tasks whose names match, in the task suites
  --no-dragon      Leave out the Stanford dragon
  --no-generated   Leave out the generated meshes`;

const { values, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    suite: { type: 'string', multiple: true, default: ['tree'] },
    only: { type: 'string', default: '' },
    'no-dragon': { type: 'boolean' },
    'no-generated': { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
const chosen = values.suite.includes('all') ? names : values.suite;
if (values.help || chosen.some((name) => !names.includes(name))) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}

const context: SuiteContext = {
  files,
  only: values.only,
  async *models() {
    if (!values['no-dragon']) yield loadDragon();
    if (!values['no-generated']) yield* generateModels();
    for (const file of files) yield await loadFile(file);
  },
};

console.log(`Node ${process.version}, ${process.arch}, ${cpus().length} cores`);
for (const name of chosen) {
  const suite = (await import(`./suites/${name}.ts`)) as { default: Suite };
  await suite.default(context);
}
