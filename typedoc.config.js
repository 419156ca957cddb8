import { Converter } from 'typedoc';

/** The name that users import, by the source file of each entry point. */
const ENTRY_POINTS = {
  'src/index.ts': 'boxwood-bvh',
  'src/analysis/index.ts': 'boxwood-bvh/analysis',
  'src/formats/index.ts': 'boxwood-bvh/formats',
  'src/offload/index.ts': 'boxwood-bvh/worker',
  'src/plan/index.ts': 'boxwood-bvh/plan',
  'src/three/index.ts': 'boxwood-bvh/three',
  'src/webgl/index.ts': 'boxwood-bvh/webgl',
  'src/webgpu/index.ts': 'boxwood-bvh/webgpu',
};

/** TypeDoc would name each module for its folder, which is not what users import. */
function nameModulesAsImported(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.children) {
      const folder = module.name === 'index' ? '' : `${module.name}/`;
      module.name = ENTRY_POINTS[`src/${folder}index.ts`];
    }
  });
}

/** @type {Partial<import('typedoc').TypeDocOptions>} */
export default {
  name: 'Boxwood reference',
  entryPoints: Object.keys(ENTRY_POINTS),
  tsconfig: 'tsconfig.library.json',
  plugin: [nameModulesAsImported],
  out: 'reference',
  readme: 'none',
  // What a reader calls comes before the types of its arguments.
  groupOrder: ['Classes', 'Functions', 'Variables', 'Constructors', 'Methods', '*'],
  sort: ['static-first', 'alphabetical'],
  navigation: { includeGroups: true },
  // `npm run typecheck` reports type errors.
  skipErrorChecking: true,
  disableSources: true,
  excludeInternal: true,
  excludeProtected: true,
  // Otherwise a class that extends one of three.js lists all the members of Object3D.
  excludeExternals: true,
  validation: { invalidLink: true, invalidPath: true, rewrittenLink: true, notExported: false },
  treatValidationWarningsAsErrors: true,
};
