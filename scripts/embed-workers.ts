import { build, type Plugin, type Rolldown } from 'vite';

const SUFFIX = '?embedded';

/**
 * Makes `import script from './worker.ts?embedded'` give that worker as the text of one
 * self-contained script. Vite's own inline workers hide their text, and start only in a browser.
 */
export function embedWorkers(): Plugin {
  return {
    name: 'embed-workers',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return null;
      const [{ output }] = (await build({
        configFile: false,
        logLevel: 'warn',
        publicDir: false,
        build: {
          write: false,
          // Node may run the text as a script or as a module, and this form is both.
          lib: { entry: id.slice(0, -SUFFIX.length), formats: ['iife'], name: 'worker' },
          rolldownOptions: {
            // An embedded script has no address. zip.js asks for one only to start workers of its own.
            transform: { define: { 'import.meta': '{}' } },
            output: { minify: true, strict: true },
          },
        },
      })) as Rolldown.RolldownOutput[];
      const [{ code, moduleIds }] = output;
      for (const file of moduleIds) if (!file.startsWith('\0')) this.addWatchFile(file);
      return { code: `export default ${JSON.stringify(code)};`, map: { mappings: '' } };
    },
  };
}
