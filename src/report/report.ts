import type { Vec3 } from 'boxwood-bvh';
import type { Field } from 'boxwood-bvh/analysis';
import type { Model } from '../models/index.js';
import type { ColourScale } from './colour-scale.js';
import type { Drawing, Strokes } from './views/drawing.js';

export type Row = [label: string, text: string];

export interface Table {
  title: string;
  rows: Row[];
}

export interface ReportedFile {
  role: string;
  model: Model;
}

/** One inspection. Every string is plain text, so it may hold names from files. */
export interface Report {
  title: string;
  /** `ok` is null if no limit was set. */
  verdict: { ok: boolean | null; text: string };
  files: ReportedFile[];
  /** Empty if it is not known. */
  unit: string;
  up: 'y' | 'z';
  /** The settings, the alignment and the figures. */
  tables: Table[];
  notes: string[];
  sections: Section[];
}

/** One quantity or one kind of finding, in pictures. */
export interface Section {
  title: string;
  caption: string;
  drawing: Drawing;
  /** The colours that are not on the chart's scale. */
  key: { colour: string; label: string }[];
  /** For close-ups that have colours of their own. */
  closeUpKey?: Section['key'];
  chart?: Chart;
  /** Worst first. */
  places: Place[];
  /** The heading of the places' `value`. */
  valueTitle: string;
}

/** A histogram over the legend of its scale. */
export interface Chart {
  field: Pick<Field, 'values' | 'weights'>;
  scale: ColourScale;
  /** What the bars are shares of, such as "the area". */
  whole: string;
  /** Values at which a line is drawn. */
  limits: number[];
}

export interface Place {
  point: Vec3;
  label: string;
  value: string;
  /** The lines of a fault, which its close-up frames whole and draws over any others. */
  strokes?: Strokes;
  /** What its close-up shows, if that is not the section's drawing. */
  cutaway?: () => Cutaway;
}

/** A view of a drawing without what lies in front of a place. */
export interface Cutaway {
  drawing: Drawing;
  /** A direction that lies in the plane of the cut. */
  along: Vec3;
  radius: number;
}

/** The views have close-ups of this many places. */
export const MAX_CLOSE_UPS = 6;
