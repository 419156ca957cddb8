import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium, type Browser } from 'playwright-core';
import { findOnPath } from './find-on-path.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

function findChromium(): string | undefined {
  const chosen = process.env.CHROME_PATH;
  if (chosen) {
    if (!existsSync(chosen)) throw new Error(`CHROME_PATH names ${chosen}, which does not exist`);
    return chosen;
  }
  const usualPlaces = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    chromium.executablePath(),
  ];
  return findOnPath(...NAMES) ?? usualPlaces.find((path) => existsSync(path));
}

function installChromium(): void {
  const run = (command: string, ...args: string[]): unknown =>
    execFileSync(command, args, {
      stdio: 'inherit',
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  const isDebian =
    existsSync('/etc/dpkg/origins/debian') && !existsSync('/etc/dpkg/origins/ubuntu');
  if (isDebian && process.getuid?.() === 0) {
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-y', '-qq', '--no-install-recommends', 'chromium');
  } else {
    run(process.execPath, 'node_modules/playwright-core/cli.js', 'install', 'chromium');
  }
}

/** The path of Chrome or Chromium, which is installed first if there is none. */
export function ensureChromium(): string {
  if (!findChromium()) installChromium();
  const path = findChromium();
  if (!path) throw new Error('No Chrome or Chromium was found: install one, or set CHROME_PATH');
  return path;
}

/** These give Chromium a software-rendered WebGPU. Without Vulkan, it cannot draw to a canvas. */
export const WEBGPU_ARGUMENTS = [
  '--enable-unsafe-webgpu',
  '--use-webgpu-adapter=swiftshader',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
];

/** A headless browser whose WebGL2 is software-rendered, so that it is alike on every machine. */
export function launchChromium(extraArguments: string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: ensureChromium(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', ...extraArguments],
  });
}
