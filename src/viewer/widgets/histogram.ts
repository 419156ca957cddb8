import { histogram, type Field } from 'boxwood-bvh/analysis';
import { colourAt, type ColourScale } from './colour-scale.js';
import { formatNumber, formatPercent } from '../../text/format-number.js';
import markup from './histogram.html?raw';
import { find, fromMarkup } from './markup.js';

const BARS = 48;

/** How a field's values are spread, in the colours of its map. The end bars hold all beyond. */
export class Histogram {
  readonly element = fromMarkup(markup);

  show(field: Field, scale: ColourScale): void {
    const { min, max } = scale;
    const totals = Array.from(histogram(field, min, max, BARS));
    // A bar takes the colour of its mean, since its middle may be across the alarm's limit from that.
    const weights = field.weights.map((weight, at) => weight * field.values[at]);
    const sums = histogram({ ...field, weights }, min, max, BARS);
    const tallest = Math.max(...totals);
    const whole = totals.reduce((sum, total) => sum + total, 0);
    const valueAt = (share: number): number => min + share * (max - min);
    const textAt = (share: number): string => formatNumber(valueAt(share), 3);

    const bars = totals.map((total, bin) => {
      const bar = document.createElement('span');
      const share = formatPercent(total / whole);
      bar.title = `${textAt(bin / BARS)} to ${textAt((bin + 1) / BARS)}: ${share}`;
      // Heights are square roots, or one flat face with a single value would dwarf all the other
      // bars.
      bar.style.setProperty('--height', String(Math.sqrt(total / tallest)));
      const mean = total > 0 ? sums[bin] / total : valueAt((bin + 0.5) / BARS);
      bar.style.setProperty('--colour', colourAt(scale, mean).getStyle());
      bar.classList.toggle('filled', total > 0);
      return bar;
    });
    const chart = find(this.element, '.bars');
    chart.ariaLabel = `Histogram of ${scale.title.toLowerCase()}, ${textAt(0)} to ${textAt(1)}`;
    chart.replaceChildren(...bars);
    this.element.querySelectorAll('figcaption span').forEach((label, at) => {
      label.textContent = textAt(at / 2);
    });
  }
}
