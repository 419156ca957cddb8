import type { Shading, ViewName } from 'boxwood-bvh/plan';
import { bindChoice } from '../../widgets/choice.js';
import { find } from '../../widgets/markup.js';
import { Slider } from '../../widgets/slider.js';
import { heightScale } from './height-scale.js';
import type { Plan, PlanLayers } from './plan-layers.js';

/** The direction, the cut and the shading, with its legend. */
export function mountPlanViewControls(panel: HTMLElement, layers: PlanLayers): void {
  const { plan, signal } = layers;
  const { viewer, settings } = plan;
  const showView = bindChoice<ViewName>(find(panel, '.views'), (view) => settings.setView(view));
  const showShading = bindChoice<Shading>(find(panel, '.shadings'), (shading) =>
    settings.setShading(shading),
  );
  const showCut = bindCut(find(panel, '.cut'), plan);

  function refresh(): void {
    showView(settings.projection.view);
    showShading(settings.shading);
    showCut();
    const scale = heightScale(layers);
    if (scale) viewer.legend.show(scale);
    else viewer.legend.hide();
    find(panel, '.elsewhere').hidden = !settings.isCutElsewhere;
  }
  settings.on(['view', 'cut', 'shading'], refresh, signal);
  viewer.units.on('change', refresh, signal);
  refresh();
}

function bindCut(row: HTMLElement, { viewer, settings }: Plan): () => void {
  const tick = find<HTMLInputElement>(row, 'input');
  const slider = new Slider('Cut height', (coordinate) => settings.setCutAt(coordinate));
  /** For each axis, where turning the cut on would put it. */
  const positions: number[] = [];

  row.append(slider.element);
  tick.onchange = () =>
    settings.setCutAt(tick.checked ? positions[settings.projection.axisIndex] : null);

  return () => {
    const { cutAt, bounds, projection } = settings;
    const axis = projection.axisIndex;
    const [low, high] = [bounds.min[axis], bounds.max[axis]];
    const isWithin = positions[axis] >= low && positions[axis] <= high;
    positions[axis] = cutAt ?? (isWithin ? positions[axis] : (low + high) / 2);
    slider.show(positions[axis], low, high, viewer.units.decimals);
    tick.checked = cutAt !== null;
    find(row, 'span').textContent = `Cut ${projection.axis.toUpperCase()}`;
  };
}
