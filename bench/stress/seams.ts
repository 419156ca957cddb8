import { inBrowser, SOFTWARE_RENDERED } from '../browser/in-browser.js';
import type { Leaks } from '../browser/seams-page.js';
import type { Finding } from './trial.js';

export async function seams(): Promise<Finding[]> {
  const findings: Finding[] = [];
  await inBrowser(async (callPage) => {
    const { rays, cpu, gpu } = await callPage<Leaks>('seams-page', 'countLeaks', null);
    findings.push({
      text: `of ${rays} rays, ${cpu} leak on the CPU and ${gpu} in GLSL (${SOFTWARE_RENDERED})`,
      holds: cpu === 0,
    });
  });
  return findings;
}
