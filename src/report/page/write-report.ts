import { version } from '../../../package.json';
import styles from './report.css?raw';
import template from './report.html?raw';
import { decimalsFor, formatCount, formatNumber, formatVector } from '../../text/format-number.js';
import { listNames } from '../../text/list-names.js';
import { MAX_CLOSE_UPS, type Report, type ReportedFile, type Section } from '../report.js';
import { closeUp, cutawayCamera, isHidden, overviews } from '../views/viewpoints.js';
import { chartValues } from './chart-values.js';
import { fillTemplate, type Values } from './fill-template.js';
import { viewValues } from './view-values.js';

/** More numbers than this would bury a view. The table lists every place. */
const MAX_MARKS = 20;
/** "Lengths are in in" would read as a slip. */
const UNIT_NAMES: Record<string, string> = { in: 'inches', ft: 'feet', m: 'metres' };
const STYLE_LINK = '<link rel="stylesheet" href="report.css" />';

/** Called before each view, with the fraction done. It may pause, or throw to cancel. */
type BeforeView = (fraction: number) => void | Promise<void>;

/** A report whose views are drawn. It no longer needs the models. */
export type DrawnReport = Values & { heading: string };

export async function drawReport(report: Report, beforeView: BeforeView): Promise<DrawnReport> {
  const { title, verdict, files, unit, tables, notes } = report;
  const sections: Values[] = [];
  for (const section of report.sections) {
    const onView: BeforeView = (fraction) =>
      beforeView((sections.length + fraction) / report.sections.length);
    sections.push(await sectionValues(section, report, onView));
  }
  const [headline, ...remarks] = verdict.text.split('\n');
  return {
    heading:
      files.length > 0 ? `${title}: ${listNames(files.map(({ model }) => model.name))}` : title,
    outcome: verdict.ok === null ? 'unjudged' : verdict.ok ? 'passed' : 'failed',
    headline,
    remarks: remarks.map((text) => ({ text })),
    hasFiles: files.length > 0,
    files: files.map(fileValues),
    unitNote: unit
      ? `Lengths are in ${UNIT_NAMES[unit] ?? unit}.`
      : 'No unit is stated, so lengths are the numbers in the files.',
    tables: tables.map(({ title, rows }) => ({
      title,
      rows: rows.map(([label, text]) => ({
        label,
        text,
        span: label ? 1 : 2,
        kind: text.endsWith('✗') ? 'fault' : label ? '' : 'continued',
      })),
    })),
    notes: [...new Set(notes)].filter(Boolean).map((text) => ({ text })),
    sections,
  };
}

/** One HTML file that loads nothing and runs nothing. Each report starts a new sheet. */
export function reportPage(reports: DrawnReport[]): string {
  const pageTitle = reports[0].heading;
  const date = `${new Date().toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  const styled = template.replace(STYLE_LINK, () => `<style>\n${styles}</style>`);
  return fillTemplate(styled, { pageTitle, date, version, reports });
}

function fileValues({ role, model }: ReportedFile): Values {
  const { name, summary, format } = model;
  const kinds = (['triangles', 'segments', 'points'] as const).filter((kind) => summary[kind] > 0);
  return {
    role,
    name,
    format: format.name,
    content: kinds.map((kind) => `${formatCount(summary[kind])} ${kind}`).join(', '),
    size: summary.max.map((high, axis) => formatNumber(high - summary.min[axis], 4)).join(' × '),
    unit: unitOf(model),
  };
}

function unitOf({ unit, statedUnit, givenUnit }: ReportedFile['model']): string {
  if (!unit) return 'not stated';
  const own = statedUnit ?? givenUnit ?? unit;
  if (own !== unit) return `${unit}, converted from ${own}`;
  return statedUnit ? unit : `${unit}, as given`;
}

async function sectionValues(
  section: Section,
  { up, unit }: Report,
  beforeView: BeforeView,
): Promise<Values> {
  const { title, caption, drawing, key, closeUpKey, chart, places, valueTitle } = section;
  const [wide, near] = [overviews(drawing, up), places.slice(0, MAX_CLOSE_UPS)];
  const views: Values[] = [];
  const next = (): ReturnType<BeforeView> => beforeView(views.length / (wide.length + near.length));
  let hasHidden = false;
  for (const [caption, camera] of wide) {
    await next();
    const marks = places.slice(0, MAX_MARKS).map(({ point, cutaway }, at) => ({
      number: at + 1,
      point,
      isHidden: !cutaway && isHidden(drawing, point, camera.framing.back),
    }));
    hasHidden ||= marks.some(({ isHidden }) => isHidden);
    views.push({ caption, ...(await viewValues(drawing, camera, marks, unit)) });
  }
  for (const [at, place] of near.entries()) {
    const { point, label, value, strokes, cutaway } = place;
    await next();
    const cut = cutaway?.();
    const camera = cut ? cutawayCamera(cut, point, up) : closeUp(drawing, place, up);
    const shown = cut?.drawing ?? { ...drawing, strokes: drawing.strokes.concat(strokes ?? []) };
    const marks = [{ number: at + 1, point, isHidden: false }];
    const caption =
      `${at + 1}. ${label}${value && `, ${valueTitle.toLowerCase()} ${value} ${unit}`}`.trim();
    views.push({ caption, ...(await viewValues(shown, camera, marks, unit)) });
  }
  const { min, max } = drawing.bounds;
  const decimals = decimalsFor(Math.max(...max.map((high, axis) => high - min[axis]))) - 1;
  return {
    title,
    caption: [
      caption,
      hasHidden && 'A dashed number marks a place that is hidden in that view.',
      places.length > MAX_MARKS && `The views number the first ${MAX_MARKS} places.`,
    ]
      .filter(Boolean)
      .join(' '),
    // The template has one figure for both kinds of view, and the legend follows the overviews.
    galleries: [
      {
        kind: 'overviews',
        views: views.slice(0, wide.length),
        key,
        chart: chart && chartValues(chart, unit),
      },
      { kind: 'close-ups', views: views.slice(wide.length), key: closeUpKey },
    ],
    hasPlaces: places.length > 0,
    valueTitle: unit ? `${valueTitle}, ${unit}` : valueTitle,
    places: places.map(({ point, label, value }, at) => ({
      number: at + 1,
      label,
      value,
      point: formatVector(point, decimals),
    })),
  };
}
