import './deviation.css';
import markup from './panel.html?raw';
import type { Vec3 } from 'boxwood-bvh';
import { shareWithin, type Deviation } from 'boxwood-bvh/analysis';
import { colourAt, magnitudeQuantile, roundUp } from '../../../report/colour-scale.js';
import { needsWayBack } from '../../../report/deviation-rule.js';
import { extremesOf } from '../../../report/extremes.js';
import { DEVIATION_SHARE, deviationScale } from '../../../report/field-scales.js';
import { pointAt } from '../../../report/point-at.js';
import { formatPercent } from '../../../text/format-number.js';
import { Dot } from '../../stage/marks.js';
import type { Viewer } from '../../viewer.js';
import { find, fromMarkup } from '../../widgets/markup.js';
import { Readout } from '../../widgets/readout.js';
import { Slider } from '../../widgets/slider.js';
import { BackgroundAnalysis } from '../background-analysis.js';
import { closeUp, faceSurfaceAt } from '../close-up.js';
import { ColourMap } from '../colour-map.js';
import { saveReport } from '../save-report.js';
import type { ActiveTool, ToolBehaviour } from '../tool.js';
import { allowingForLosses, showVerdict } from '../verdict.js';
import { AlignControls, type AlignState } from './align-controls.js';
import { AlignmentHistory } from './alignment-history.js';
import { compare, figureRows, hausdorffRows, type Comparison } from './comparison.js';
import { deviationReport } from './deviation-report.js';
import { ModelPair } from './model-pair.js';
import { PickedPairs } from './picked-pairs.js';
import { bindRule } from './rule-controls.js';
import { judge, NO_RULE, waysOf, type RuleSettings } from './rule.js';

/** The slider ends at this many usual ranges, so that a stray point cannot make it too coarse. */
const WIDEST_RANGE = 10;

export interface State extends AlignState {
  analysis: BackgroundAnalysis<Comparison>;
  /** Null while the tool is not active. */
  controls: AlignControls | null;
  /** Null until the user sets it. */
  range: number | null;
  rule: RuleSettings;
}

/** Colours one model by how far it lies from another. */
export function deviationTool(viewer: Viewer): ToolBehaviour {
  const pair = new ModelPair(viewer.workspace);
  const rule = { ...NO_RULE };
  const analysis = new BackgroundAnalysis(
    viewer,
    'Comparing',
    async (_, options) => state.controls?.pause ?? compare(viewer, pair, rule, options),
  );
  const state: State = {
    analysis,
    pair,
    picked: new PickedPairs(viewer.workspace, pair),
    history: new AlignmentHistory(viewer.workspace, pair),
    controls: null,
    range: null,
    rule,
  };
  viewer.workspace.on('replace', () => {
    state.range = null;
    Object.assign(rule, NO_RULE);
  });
  return { activate: (signal) => activate(viewer, state, signal) };
}

function activate(viewer: Viewer, state: State, signal: AbortSignal): ActiveTool {
  const { stage, workspace, units } = viewer;
  const { pair, rule } = state;
  const panel = fromMarkup(markup);
  const map = new ColourMap(viewer, find(panel, '.range'), signal);
  const slider = new Slider('Colour range', setRange, 0);
  find(panel, '.range').append(slider.element);
  const share = new Readout(find(panel, '.range'));
  const summary = new Readout(find(panel, '.summary'));
  const hausdorff = new Readout(find(panel, '.hausdorff'));
  const dot = stage.addOverlay(new Dot('white', 12), signal);
  const controls = new AlignControls(viewer, state, panel, () => restart(), signal);
  state.controls = controls;
  let shown: Comparison | null = null;
  let usualRange = 1;

  const showRule = bindRule(find(panel, '.rule'), rule, () => {
    if (shown && !shown.wayBack && needsWayBack(waysOf(pair, rule.oneWay), rule)) restart();
    else paint();
  });
  workspace.on('replace', showRule, signal);

  function setRange(range: number): void {
    state.range = range;
    paint();
  }

  function paint(): void {
    if (!shown) return;
    // A narrower range would colour nothing but rounding, as between a model and its copy.
    const finest = 10 ** -units.decimals;
    // As in a report, the scale ends at twice the tolerance.
    const defaultRange = rule.tolerance ? roundUp(2 * rule.tolerance) : usualRange;
    const range = Math.max(state.range ?? defaultRange, finest);
    const reach = Math.min(shown.hausdorff.toReference, WIDEST_RANGE * usualRange);
    const widest = roundUp(Math.max(reach, defaultRange, finest));
    const scale = deviationScale(range);
    map.setScale(scale);
    // The farthest place may be too small to colour any sample, so its dot has its colour.
    dot.material.color.copy(colourAt(scale, shown.values[extremesOf(shown)[0]]));
    slider.show(range, 0, widest, units.decimals);
    share.show([['Within the range', formatPercent(shareWithin(shown, range))]]);
    summary.show(figureRows(shown, rule, units));
    hausdorff.show(hausdorffRows(shown, units));
    const verdict = judge(shown, pair, rule, state.history.result, units);
    showVerdict(
      find(panel, '.verdict'),
      allowingForLosses(verdict, [pair.reference, pair.measured]),
    );
  }

  function present(result: Comparison | null): void {
    shown = result;
    const hasTwo = workspace.models.length > 1;
    find(panel, '.pair').hidden = !hasTwo;
    find(panel, '.add').hidden = hasTwo;
    find(panel, '.rule').hidden = !hasTwo || controls.isPicking;
    find(panel, '.ways').hidden = !hasTwo || waysOf(pair, false).length < 2;
    find(panel, '.unit').textContent = units.label && `, ${units.label}`;
    pair.showIn(panel, () => {
      controls.stop();
      restart();
    });
    controls.show();
    dot.show(result ? [farthestOf(result)] : []);
    if (!result) return map.hide();
    usualRange = roundUp(magnitudeQuantile(result, DEVIATION_SHARE) || 10 ** -units.decimals);
    map.show(result, { ...result, positions: result.points, valuesAre: 'per vertex' });
    if (result.faces.length === 0) map.showBackdrop(pair.reference.root);
    paint();
  }

  find(panel, '.add').onclick = () => find(document, '#add').click();
  find(panel, '.csv').onclick = () => map.exportCsv(pair.measured.name, 'deviation');
  find(panel, '.farthest').onclick = () => {
    faceSurfaceAt(viewer, farthestOf(shown!));
    closeUp(viewer, [farthestOf(shown!)]);
  };
  find(panel, '.report').onclick = () =>
    saveReport(viewer, 'deviation', deviationReport(viewer, state, shown!));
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

const farthestOf = (result: Deviation): Vec3 => pointAt(result.points, extremesOf(result)[0]);
