import type { Vec2 } from '../rect.js';
import { FONT, type Figure, type Paint } from './figure.js';

export interface SvgOptions {
  width: number;
  height: number;
  /** The URL of a picture to lay under the figures. */
  backdrop?: string;
}

/** XML has no way to write these: most control characters, and halves of surrogate pairs. */
const UNWRITABLE = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function escape(text: string): string {
  return text
    .replace(UNWRITABLE, '\ufffd')
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

const short = (value: number): number => Number(value.toFixed(2));

type Attributes = Record<string, string | number | undefined>;

function element(name: string, attributes: Attributes, markup = ''): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escape(String(value))}"`);
  return `<${name}${written.join('')}>${markup}</${name}>`;
}

/** An SVG document in which lines stay lines and text stays text. */
export function figuresToSvg(figures: Figure[], { width, height, backdrop }: SvgOptions): string {
  const content = figures.map(figureElement);
  if (backdrop) content.unshift(element('image', { width, height, href: backdrop }));
  const attributes = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    style: `font: ${FONT}`,
    'text-anchor': 'middle',
    'fill-rule': 'evenodd',
    'stroke-linejoin': 'round',
    'stroke-linecap': 'round',
  };
  return `${element('svg', attributes, `\n${content.join('\n')}\n`)}\n`;
}

function figureElement(figure: Figure): string {
  if (figure.type === 'text') {
    const [x, y] = figure.at.map(short);
    return element('text', { x, y, fill: figure.fill }, escape(figure.text));
  }
  if (figure.type === 'disc') {
    const [cx, cy] = figure.center.map(short);
    return element('circle', { cx, cy, r: figure.radius, ...paintOf(figure) });
  }
  const trace = (line: Vec2[]): string =>
    `M${line.map((point) => point.map(short).join(' ')).join('L')}${figure.closed ? 'Z' : ''}`;
  const lines = figure.lines.filter((line) => line.length > 0);
  return element('path', { d: lines.map(trace).join(''), ...paintOf(figure) });
}

function paintOf({ fill = 'none', stroke, width, opacity }: Paint): Attributes {
  return { fill, 'fill-opacity': opacity, stroke, 'stroke-width': width };
}
