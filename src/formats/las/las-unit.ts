import type { ByteSource } from '../input/byte-source.js';
import type { PolygonSoup } from '../mesh/polygon-soup.js';
import type { LasHeader } from './las-header.js';

const RECORD = { user: 2, id: 18, length: 20, data: 54 };
const GEO_KEYS_RECORD = 34735;
const WKT_RECORD = 2112;

const KEYS = { modelType: 1024, linearUnit: 3076, verticalUnit: 4099 };
const GEOGRAPHIC_MODEL = 2;
/** The length in metres of each unit, by its EPSG code. The last is the US survey foot. */
const METRES: Record<number, number> = { 9001: 1, 9002: 0.3048, 9003: 1200 / 3937 };

/** The length in metres of each unit that a coordinate system uses. */
type StatedUnits = number[] | 'degrees';

/** Gives the soup the unit of the file's coordinate system, or warns of one that cannot be used. */
export async function readLasUnit(
  source: ByteSource,
  header: LasHeader,
  soup: PolygonSoup,
): Promise<void> {
  const units = await statedUnits(source, header);
  if (units === 'degrees') {
    soup.warnings.push(
      'Its x and y are in degrees, so distances are not lengths. Project it first.',
    );
  } else if (units.some((metres) => metres !== units[0])) {
    soup.warnings.push('Its heights are in another unit than x and y. They were not converted.');
  } else if (units[0] === 1 || units[0] === 0.3048) {
    soup.unit = units[0] === 1 ? 'm' : 'ft';
  } else if (units.length > 0) {
    soup.warnings.push(`Its unit of ${units[0].toPrecision(9)} m cannot be converted.`);
  }
}

async function statedUnits(source: ByteSource, header: LasHeader): Promise<StatedUnits> {
  const end = Math.min(header.pointsStart, source.size);
  let units: StatedUnits = [];
  let at = header.recordsStart;
  for (let record = 0; record < header.records && at + RECORD.data <= end; record++) {
    const head = await source.view(at, RECORD.data);
    const [id, length] = [head.getUint16(RECORD.id, true), head.getUint16(RECORD.length, true)];
    if (new TextDecoder().decode(head).startsWith('LASF_Projection', RECORD.user)) {
      const data = await source.view(at + RECORD.data, length);
      if (id === WKT_RECORD) return unitsOfWkt(new TextDecoder().decode(data));
      if (id === GEO_KEYS_RECORD) units = unitsOfGeoKeys(data);
    }
    at += RECORD.data + length;
  }
  return units;
}

/** After a header of the same size, each key is four 16-bit words: its id first, its value last. */
function unitsOfGeoKeys(data: DataView): StatedUnits {
  const values = new Map<number, number>();
  for (let at = 8; at + 8 <= data.byteLength; at += 8) {
    values.set(data.getUint16(at, true), data.getUint16(at + 6, true));
  }
  if (values.get(KEYS.modelType) === GEOGRAPHIC_MODEL) return 'degrees';
  const [across, up] = [KEYS.linearUnit, KEYS.verticalUnit].map(
    (key) => METRES[values.get(key) ?? 0],
  );
  return across ? [across, up ?? across] : [];
}

/** The last unit before any vertical system is that of x and y. Earlier ones are of its parameters. */
function unitsOfWkt(text: string): StatedUnits {
  const systems = text.split(/\bVERT(?:_CS|CS|CRS)\[/, 2);
  if (/\bGEOG(CS|CRS)\[/.test(systems[0]) && !/\bPROJ(CS|CRS)\[/.test(systems[0])) return 'degrees';
  const [across, up] = systems.map((system) => {
    const metres = [...system.matchAll(/UNIT\["[^"]*",\s*([\d.]+)/g)].at(-1)?.[1];
    return Number(Number(metres).toPrecision(9));
  });
  return across ? [across, up || across] : [];
}
