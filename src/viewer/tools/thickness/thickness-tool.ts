import markup from './panel.html?raw';
import { shareThinnerThan, type WallThickness } from 'boxwood-bvh/analysis';
import type { BatchOptions } from 'boxwood-bvh/worker';
import { roundUp } from '../../../report/colour-scale.js';
import { thicknessScale, usualThickness } from '../../../report/field-scales.js';
import { thicknessSection } from '../../../report/sections/thickness-section.js';
import { aboveNoise, formatCount, formatPercent } from '../../../text/format-number.js';
import { Dot, Stroke } from '../../stage/marks.js';
import type { Viewer } from '../../viewer.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { Readout, type ReadoutRow } from '../../widgets/readout.js';
import { Slider } from '../../widgets/slider.js';
import { chordErrorRow } from '../../workspace/chord-error-row.js';
import { partName } from '../../workspace/node-name.js';
import { shownModels } from '../../workspace/visibility.js';
import { BackgroundAnalysis } from '../background-analysis.js';
import { closeUp, faceSurfaceAt } from '../close-up.js';
import { ColourMap } from '../colour-map.js';
import { saveReport, type ToolReport } from '../save-report.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import { allowingForLosses, showVerdict, type Verdict } from '../verdict.js';

/** Until the user sets one, the threshold is this share of the scale. */
const FIRST_THRESHOLD = 0.1;

const PARTLY_OPEN = 'Some of the surface has no wall behind it, and was not measured.';

const hasGaps = ({ values }: WallThickness): boolean => values.includes(Infinity);

interface State {
  analysis: BackgroundAnalysis<WallThickness>;
  threshold: number | null;
}

/** Colours the surface by how much solid lies behind it. */
export function thicknessTool(viewer: Viewer): ToolBehaviour {
  const analysis = new BackgroundAnalysis(viewer, 'Measuring walls', measure);
  const state: State = { analysis, threshold: null };
  viewer.workspace.on('replace', () => (state.threshold = null));
  return { activate: (signal) => activate(viewer, state, signal) };
}

function activate(viewer: Viewer, state: State, signal: AbortSignal): ActiveTool {
  const { stage, workspace, units } = viewer;
  const panel = fromMarkup(markup);
  const map = new ColourMap(viewer, find(panel, '.threshold'), signal);
  const slider = new Slider('Threshold', setThreshold, 0);
  find(panel, '.threshold').append(slider.element);
  const readout = new Readout(find(panel, '.summary'));
  const ends = stage.addOverlay(new Dot('white', 9), signal);
  const line = stage.addOverlay(new Stroke('white'), signal);
  let shown: WallThickness | null = null;
  let defaultMax = 1;

  const threshold = (): number => state.threshold ?? roundUp(FIRST_THRESHOLD * defaultMax);

  function setThreshold(limit: number): void {
    state.threshold = limit;
    paint();
  }

  function paint(): void {
    if (!shown) return;
    const limit = threshold();
    find(panel, '.unit').textContent = units.label && `, ${units.label}`;
    map.setScale(thicknessScale(defaultMax, limit, shown.resolution));
    // Not to the scale's end, which follows the threshold: a drag would chase the slider's own end.
    slider.show(limit, 0, defaultMax, units.decimals);
    readout.show(rowsOf(viewer, shown, limit));
    const verdict = verdictOn(viewer, shown, state.threshold);
    showVerdict(find(panel, '.verdict'), allowingForLosses(verdict, shownModels(workspace)));
  }

  function present(result: WallThickness | null): void {
    shown = result;
    for (const mark of [ends, line]) mark.show(result?.thinnest ?? []);
    if (!result) return map.hide();
    defaultMax = usualThickness(result);
    find(panel, '.unmeasured').hidden = !hasGaps(result);
    map.show(result, { ...result.cells, values: result.values, valuesAre: 'per face' });
    paint();
  }

  find(panel, '.thinnest').onclick = () => {
    faceSurfaceAt(viewer, shown!.thinnest![0]);
    closeUp(viewer, shown!.thinnest!);
  };
  find(panel, '.csv').onclick = () => map.exportCsv(workspace.models[0].name, 'thickness');
  find(panel, '.report').onclick = () =>
    saveReport(
      viewer,
      'thickness',
      reportOf(viewer, shown!, threshold(), state.threshold !== null),
    );
  state.analysis.attach(panel, present, signal);
  return { panel };
}

async function measure(
  { pool, workspace }: Viewer,
  options: BatchOptions,
): Promise<WallThickness | string> {
  const result = await pool.wallThickness(workspace.tree, options);
  if (result.thinnest) return result;
  return result.values.length > 0
    ? 'The surface is a sheet: it has no walls.'
    : 'No triangles are shown.';
}

/** The first threshold is only a guess, so a part passes or fails only once the user has set one. */
function verdictOn({ units }: Viewer, result: WallThickness, limit: number | null): Verdict {
  if (limit === null)
    return { ok: null, text: 'Not judged: the threshold is only a suggestion until you set it.' };
  const ok = result.min >= limit - result.resolution;
  const thinnest = units.length(aboveNoise(result.min, result.resolution));
  const text = `${ok ? 'Passed' : 'Failed'}: the thinnest wall is ${thinnest}, and the limit is ${units.length(limit)}.`;
  return { ok, text: hasGaps(result) ? `${text}\n${PARTLY_OPEN}` : text };
}

function reportOf(
  viewer: Viewer,
  result: WallThickness,
  limit: number,
  isSet: boolean,
): ToolReport {
  const { units } = viewer;
  return {
    title: 'Wall thickness',
    verdict: verdictOn(viewer, result, isSet ? limit : null),
    tables: [
      {
        title: 'Settings',
        rows: [['Too thin under', units.length(limit) + (isSet ? '' : ', by default')]],
      },
      { title: 'Figures', rows: rowsOf(viewer, result, limit).filter((row) => row !== false) },
    ],
    sections: [thicknessSection(result, limit)],
  };
}

function rowsOf({ workspace, units }: Viewer, result: WallThickness, limit: number): ReadoutRow[] {
  const { instance } = workspace.tree.locate(result.cells.ids[result.minAt]);
  return [
    ['Too thin', `${formatPercent(shareThinnerThan(result, limit))} of the area`],
    ['Thinnest', units.length(aboveNoise(result.min, result.resolution))],
    ['Thinnest at', units.point(result.thinnest![0])],
    workspace.index.parts.length > 1 && ['Thinnest part', partName(workspace, instance)],
    ['Mean', units.length(result.mean)],
    ['Thickest', units.length(result.max)],
    chordErrorRow({ workspace, units }),
    ['Samples', formatCount(result.values.length)],
  ];
}
