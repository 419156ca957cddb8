import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import send from 'send';
import type { Plugin } from 'vite';
import { DECODER_ROUTES } from '../src/models/decoder-packages.js';

const { resolve } = createRequire(import.meta.url);

/**
 * Gives the viewer the decoders as their packages have them, with their licences. The dev server
 * serves them, and a build copies them beside the page.
 */
export function serveDecoders(): Plugin {
  return {
    name: 'serve-decoders',
    configureServer({ middlewares }) {
      middlewares.use((request, response, next) => {
        const specifier = DECODER_ROUTES.get(request.url!.slice(1));
        if (!specifier) return next();
        send(request, encodeURI(resolve(specifier)), { dotfiles: 'allow' }).pipe(response);
      });
    },
    generateBundle() {
      for (const [fileName, specifier] of DECODER_ROUTES) {
        this.emitFile({ type: 'asset', fileName, source: readFileSync(resolve(specifier)) });
      }
    },
  };
}
