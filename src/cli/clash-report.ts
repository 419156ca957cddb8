import { likelyUp } from '../models/index.js';
import type { Report, Row } from '../report/report.js';
import { clashSection } from '../report/sections/clash-section.js';
import { clashRows, clashVerdict, type ClashSearch } from './clash.js';
import type { ReadModel } from './read-model.js';

export function reportOfClashes(model: ReadModel, { result, found, names }: ClashSearch): Report {
  const allowed: Row = ['Allowed faults', result.allowed.join(', ') || 'none'];
  return {
    title: 'Clashes',
    verdict: { ok: result.ok, text: clashVerdict(result) },
    files: [{ role: 'Assembly', model }],
    unit: model.unit ?? '',
    up: likelyUp(model),
    tables: [{ title: 'Settings and figures', rows: [...clashRows(result), allowed] }],
    notes: result.warnings,
    sections: [clashSection(model.tree, found, names, result.error)],
  };
}
