import { ensureChromium } from '../../scripts/chromium.js';
import { serveSource } from '../../scripts/source-server.js';

export default async function setup(project) {
  ensureChromium();
  const server = await serveSource();
  project.provide('serverUrl', server.url);
  return server.close;
}
