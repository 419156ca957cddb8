import './deviation.css';
import markup from './panel.html?raw';
import type { Vec3 } from 'boxwood-bvh';
import { percentiles, shareWithin, type Deviation } from 'boxwood-bvh/analysis';
import type { BatchOptions } from 'boxwood-bvh/worker';
import { colourAt, magnitudeQuantile, roundUp } from '../../../report/colour-scale.js';
import { DEVIATION_SHARE, deviationScale } from '../../../report/field-scales.js';
import { pointAt } from '../../../report/point-at.js';
import { aboveNoise, formatCount, formatPercent } from '../../../text/format-number.js';
import { Dot } from '../../stage/marks.js';
import type { Viewer } from '../../viewer.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { Readout, type ReadoutRow } from '../../widgets/readout.js';
import { Slider } from '../../widgets/slider.js';
import { chordErrorRow } from '../../workspace/chord-error-row.js';
import { BackgroundAnalysis } from '../background-analysis.js';
import { closeUp, faceSurfaceAt } from '../close-up.js';
import { ColourMap } from '../colour-map.js';
import { saveReport } from '../save-report.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import { AlignControls, type AlignState } from './align-controls.js';
import { AlignmentHistory } from './alignment-history.js';
import { deviationReport } from './deviation-report.js';
import { ModelPair } from './model-pair.js';
import { PickedPairs } from './picked-pairs.js';

const PERCENTAGES = [50, 95, 99];
/** Less coverage than this is pointed out. */
const FULL_COVERAGE = 0.99;

export interface Figures extends Deviation {
  coverage: number;
  unseenPoint: Vec3 | null;
  /** The distance that each of `PERCENTAGES` is within. */
  within: number[];
}

export interface State extends AlignState {
  analysis: BackgroundAnalysis<Figures>;
  /** Null while the tool is not active. */
  controls: AlignControls | null;
  range: number | null;
}

/** Colours one model by how far it lies from another. */
export function deviationTool(viewer: Viewer): ToolBehaviour {
  const pair = new ModelPair(viewer.workspace);
  const analysis = new BackgroundAnalysis(
    viewer,
    'Comparing',
    async (_, options) => state.controls?.pause ?? compare(viewer, pair, options),
  );
  const state: State = {
    analysis,
    pair,
    picked: new PickedPairs(viewer.workspace, pair),
    history: new AlignmentHistory(viewer.workspace, pair),
    controls: null,
    range: null,
  };
  viewer.workspace.on('replace', () => (state.range = null));
  return { activate: (signal) => activate(viewer, state, signal) };
}

function activate(viewer: Viewer, state: State, signal: AbortSignal): ActiveTool {
  const { stage, workspace, units } = viewer;
  const { pair } = state;
  const panel = fromMarkup(markup);
  const map = new ColourMap(viewer, find(panel, '.range'), signal);
  const slider = new Slider('Colour range', setRange, 0);
  find(panel, '.range').append(slider.element);
  const summary = new Readout(find(panel, '.summary'));
  const hausdorff = new Readout(find(panel, '.hausdorff'));
  const dot = stage.addOverlay(new Dot('white', 12), signal);
  const controls = new AlignControls(
    viewer,
    state,
    find(panel, '.alignment'),
    () => restart(),
    signal,
  );
  state.controls = controls;
  let shown: Figures | null = null;
  let defaultRange = 1;

  function setRange(range: number): void {
    state.range = range;
    paint();
  }

  function paint(): void {
    if (!shown) return;
    // A narrower range would colour nothing but rounding, as between a model and its copy.
    const finest = 10 ** -units.decimals;
    const range = Math.max(state.range ?? defaultRange, finest);
    const widest = roundUp(Math.max(shown.hausdorff.toReference, finest));
    const scale = deviationScale(range);
    map.setScale(scale);
    // The farthest place may be too small to colour any sample, so its dot has its colour.
    dot.material.color.copy(colourAt(scale, -shown.min > shown.max ? shown.min : shown.max));
    slider.show(range, 0, widest, units.decimals);
    summary.show(rowsOf(viewer, shown, range));
    hausdorff.show(hausdorffRows(viewer, shown));
  }

  function present(result: Figures | null): void {
    shown = result;
    const hasTwo = workspace.models.length > 1;
    find(panel, '.pair').hidden = !hasTwo;
    find(panel, '.add').hidden = hasTwo;
    pair.showIn(panel, () => {
      controls.stop();
      restart();
    });
    controls.show();
    dot.show(result ? [farthestOf(result)] : []);
    if (!result) return map.hide();
    find(panel, '.unseen').textContent =
      result.coverage < FULL_COVERAGE
        ? `${formatPercent(1 - result.coverage)} of the reference has no measured point near it.`
        : '';
    defaultRange = roundUp(magnitudeQuantile(result, DEVIATION_SHARE) || 10 ** -units.decimals);
    map.show(result, { ...result, positions: result.points, valuesAre: 'per vertex' });
    paint();
  }

  find(panel, '.add').onclick = () => find(document, '#add').click();
  find(panel, '.csv').onclick = () => map.exportCsv(pair.measured.name, 'deviation');
  find(panel, '.farthest').onclick = () => {
    faceSurfaceAt(viewer, farthestOf(shown!));
    closeUp(viewer, [farthestOf(shown!)]);
  };
  find(panel, '.report').onclick = () => {
    const remark = find(panel, '.unseen').textContent;
    saveReport(
      viewer,
      'deviation',
      deviationReport(viewer, state, shown!, {
        figures: summary.rows,
        hausdorff: hausdorff.rows,
        remark,
      }),
    );
  };
  const restart = state.analysis.attach(panel, present, signal);
  return {
    panel,
    click: (pointer) => controls.click(pointer),
    dispose() {
      state.controls = null;
      controls.stop();
    },
  };
}

async function compare(
  { pool, workspace }: Viewer,
  pair: ModelPair,
  options: BatchOptions,
): Promise<Figures | string> {
  if (workspace.models.length < 2) return 'This takes a second mesh or a point cloud.';
  const trees = pair.trees();
  const result = await pool.deviation(...trees, options);
  const { share, unseenPoint } = await pool.coverage(...trees, { signal: options.signal });
  return {
    ...result,
    coverage: share,
    unseenPoint,
    within: percentiles(result, PERCENTAGES, { absolute: true }),
  };
}

function farthestOf({ points, min, max, minAt, maxAt }: Deviation): Vec3 {
  return pointAt(points, -min > max ? minAt : maxAt);
}

const lengthText = ({ units }: Viewer, { resolution }: Deviation, length: number): string =>
  units.length(aboveNoise(length, resolution));

function hausdorffRows(viewer: Viewer, result: Deviation): ReadoutRow[] {
  return [
    ['To the reference', lengthText(viewer, result, result.hausdorff.toReference)],
    ['From the reference', lengthText(viewer, result, result.hausdorff.fromReference)],
    ['True to', viewer.units.length(Number(result.error.toPrecision(2)))],
    chordErrorRow(viewer),
  ];
}

function rowsOf(viewer: Viewer, result: Figures, range: number): ReadoutRow[] {
  return [
    ['Within the range', formatPercent(shareWithin(result, range))],
    ['Minimum', lengthText(viewer, result, result.min)],
    ['Maximum', lengthText(viewer, result, result.max)],
    ['Mean', lengthText(viewer, result, result.mean)],
    ['RMS', lengthText(viewer, result, result.rms)],
    ['Standard deviation', lengthText(viewer, result, result.standardDeviation)],
    ...PERCENTAGES.map((each, at): ReadoutRow => [
      `${each}% are within`,
      lengthText(viewer, result, result.within[at]),
    ]),
    ['Coverage', formatPercent(result.coverage)],
    ['Samples', formatCount(result.values.length)],
  ];
}
