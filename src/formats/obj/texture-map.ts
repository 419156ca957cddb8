/** An image of an MTL material, with the options that change how it looks. */
export interface TextureMap {
  /** As the file has it, backslashes and all. */
  path: string;
  scale: readonly [number, number];
  offset: readonly [number, number];
  clamp: boolean;
  bumpScale: number;
}

const NUMBERS = String.raw`(?:\s+[+-]?[\d.]+(?:e[+-]?\d+)?(?=\s))`;
const OPTION = new RegExp(
  String.raw`^-(?:(s|o|t|mm|bm|boost|texres)(${NUMBERS}{1,3})` +
    String.raw`|(clamp|blendu|blendv|cc|imfchan|type|colorspace)\s+(\S+))\s+`,
  'i',
);

/** Parses what follows `map_Kd` or the like: options, then a path that may hold spaces. */
export function parseTextureMap(text: string): TextureMap {
  const map: TextureMap = { path: '', scale: [1, 1], offset: [0, 0], clamp: false, bumpScale: 1 };
  let rest = text;
  for (let match = OPTION.exec(rest); match; match = OPTION.exec(rest)) {
    const option = (match[1] ?? match[3]).toLowerCase();
    const values = (match[2] ?? match[4]).trim().split(/\s+/);
    const [first, second] = values.map((value) => Number(value) || 0);
    if (option === 's') map.scale = [first, second ?? 1];
    if (option === 'o') map.offset = [first, second ?? 0];
    if (option === 'bm') map.bumpScale = first;
    if (option === 'clamp') map.clamp = values[0].toLowerCase() === 'on';
    rest = rest.slice(match[0].length);
  }
  // 3ds Max puts the bump option after the path.
  const [path, bumpScale] = rest.split(/\s-bm\s+(?=[\d.]+$)/);
  if (bumpScale) map.bumpScale = Number(bumpScale) || 0;
  map.path = path.replaceAll('"', '').trim();
  return map;
}
