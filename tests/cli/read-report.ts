import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';

const decode = (html) => html.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
const textOf = (html) =>
  decode(html.replace(/<[^>]*>/g, ''))
    .replace(/\s+/g, ' ')
    .trim();
const allOf = (html, pattern) => [...html.matchAll(pattern)].map((match) => match[1]);

/** What a reader sees in a report: its verdicts, the rows of its tables, and its pictures. */
export function readReport(path) {
  const html = readFileSync(path, 'utf8');
  const rows = allOf(html, /<tr[^>]*>(.*?)<\/tr>/gs).map((row) =>
    allOf(row, /<t[hd][^>]*>(.*?)<\/t[hd]>/gs).map(textOf),
  );
  return {
    html,
    text: textOf(html.slice(html.indexOf('<body'))),
    verdicts: allOf(html, /<div class="verdict[^>]*>(.*?)<\/div>/gs).map(textOf),
    rows,
    places: rows
      .filter((row) => row.length === 4 && /^\d+$/.test(row[0]))
      .map(([, label, value, point]) => ({
        label,
        value: Number(value),
        point: point.split(',').map(Number),
      })),
    views: allOf(html, /<figure class="view">(.*?)<\/figure>/gs).map(readView),
  };
}

function readView(html) {
  const png = Buffer.from(/base64,([^"]*)/.exec(html)[1], 'base64');
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const bytes = inflateSync(png.subarray(41, 41 + png.readUInt32BE(33)));
  const colourAt = (x, y) => {
    const at = Math.floor(y) * (3 * width + 1) + 1 + 3 * Math.floor(x);
    return [bytes[at], bytes[at + 1], bytes[at + 2]];
  };
  const [, barPixels, barText] = /h-([\d.]+)v.*?<text[^>]*>(.*?)</s.exec(html);
  const pixel = parseFloat(barText) / barPixels;
  return {
    colourAt,
    spots: [...html.matchAll(/"spot" cx="(.*?)" cy="(.*?)"/g)].map(([, x, y]) => [+x, +y]),
    /** The area of the pixels whose colour passes a test, by the picture's own scale bar. */
    areaOf(test) {
      let count = 0;
      for (let y = 0; y < height; y++)
        for (let x = 0; x < width; x++) count += Number(test(colourAt(x, y)));
      return count * pixel ** 2;
    },
  };
}

export const isRed = ([red, green, blue]) => red > 2 * green && red > 2 * blue;
export const isBlue = ([red, , blue]) => blue > 2 * red;
