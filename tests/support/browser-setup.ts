import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build, preview } from 'vite';
import { ensureChromium } from '../../scripts/chromium.js';
import { serveSource } from '../../scripts/source-server.js';

/** Serves the source, and a build of the viewer, which starts seconds sooner in each test. */
export default async function setup(project) {
  ensureChromium();
  const source = await serveSource();
  const outDir = mkdtempSync(join(tmpdir(), 'boxwood-viewer-'));
  const settings = { logLevel: 'error' as const, build: { outDir } };
  await build(settings);
  const viewer = await preview({ ...settings, preview: { host: '127.0.0.1', port: 0 } });
  project.provide('serverUrl', source.url);
  project.provide('viewerUrl', viewer.resolvedUrls.local[0]);
  return async () => {
    await Promise.all([source.close(), viewer.close()]);
    rmSync(outDir, { recursive: true });
  };
}
