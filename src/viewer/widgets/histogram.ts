import markup from './histogram.html?raw';
import type { Field } from 'boxwood-bvh/analysis';
import type { ColourScale } from '../../report/colour-scale.js';
import { histogramBars } from '../../report/histogram-bars.js';
import { formatNumber, formatPercent } from '../../text/format-number.js';
import { find, fromMarkup } from './markup.js';

/** How a field's values are spread, in the colours of its map. The end bars hold all beyond. */
export class Histogram {
  readonly element = fromMarkup(markup);

  show(field: Field, scale: ColourScale): void {
    const { min, max } = scale;
    const textAt = (share: number): string => formatNumber(min + share * (max - min), 3);
    const bars = histogramBars(field, scale).map(({ share, height, colour }, bin, { length }) => {
      const bar = document.createElement('span');
      bar.title = `${textAt(bin / length)} to ${textAt((bin + 1) / length)}: ${formatPercent(share)}`;
      bar.style.setProperty('--height', String(height));
      bar.style.setProperty('--colour', colour);
      bar.classList.toggle('filled', share > 0);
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
