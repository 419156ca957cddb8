import { inBrowser, SOFTWARE_RENDERED, type CallPage } from '../browser/in-browser.js';
import type { Convergence, Pace } from '../browser/path-tracer-page.js';
import { generateModels, loadFile } from '../load-models.js';
import type { Model } from '../model.js';
import type { Suite } from '../suite.js';
import { figure, printTable, times } from '../table.js';

const HEADER = ['', 'Boxwood', 'three-gpu-pathtracer', 'Our lead'];
const PACE_SIDE = 256;
const ERROR_SIDE = 64;
const PEER_SAMPLES = 32;

const NOTES = `
three-gpu-pathtracer 0.0.28 asks for leaves of one triangle with \`maxLeafTris\`, which three-mesh-bvh
now ignores, so it runs on the default leaves of up to ten. It does not sample emissive triangles as
lights, and the room's lamp is one.`;

async function comparePace(callPage: CallPage, model: Model): Promise<void> {
  const measure = (name: string): Promise<Pace> =>
    callPage('path-tracer-page', 'measurePace', model, { name, side: PACE_SIDE });
  const [ours, peer] = [await measure('boxwood'), await measure('peer')];
  const [ourFirst, peerFirst] = [ours.firstMilliseconds / 1000, peer.firstMilliseconds / 1000];
  const [ourRate, peerRate] = [ours.samplesPerSecond, peer.samplesPerSecond];
  printTable(
    `Path tracing ${model.name}, ${PACE_SIDE} × ${PACE_SIDE}, 5 bounces (${SOFTWARE_RENDERED})`,
    HEADER,
    [
      ['First sample, s', figure(ourFirst), figure(peerFirst), times(peerFirst / ourFirst)],
      ['Samples a second', figure(ourRate), figure(peerRate), times(ourRate / peerRate)],
    ],
  );
}

async function compareError(callPage: CallPage): Promise<void> {
  const measure = (request: object): Promise<Convergence> =>
    callPage('path-tracer-page', 'measureError', null, { side: ERROR_SIDE, ...request });
  const peer = await measure({ name: 'peer', samples: PEER_SAMPLES });
  const ours = await measure({ name: 'boxwood', milliseconds: peer.milliseconds });
  printTable(
    `The Cornell room at equal time, ${ERROR_SIDE} × ${ERROR_SIDE}, 5 bounces (${SOFTWARE_RENDERED})`,
    HEADER,
    [
      ['Time, ms', figure(ours.milliseconds), figure(peer.milliseconds), ''],
      ['Samples', String(ours.samples), String(peer.samples), ''],
      ['RMS error', figure(ours.error), figure(peer.error), times(peer.error / ours.error)],
      ['Mean level, converged', figure(ours.meanLevel), figure(peer.meanLevel), ''],
    ],
  );
}

/** On the first file of the command line, or else on the generated knot. */
const suite: Suite = ({ files }) =>
  inBrowser(async (callPage) => {
    await comparePace(callPage, files.length > 0 ? await loadFile(files[0]) : generateModels()[0]);
    await compareError(callPage);
    console.log(NOTES);
  });

export default suite;
