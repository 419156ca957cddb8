export const PAPER = '#f7f6f1';
/** Where a tile is still to come. */
export const PLACEHOLDER = '#eae8e0';
export const INK = '#23292e';
/** What the cut passes through: its main material, and the others. */
export const CUT_FILLS = { main: '#3d464d', other: '#aeb4b5' };
export const ANNOTATION_COLOURS = { pin: '#d92d66', dimension: '#1565c0', rectangle: '#b85c00' };
export const SELECTED = '#a3d977';

export type Shading = 'relief' | 'height';

/** The colours of level ground, evenly spaced from the lowest to the highest. */
export const RAMPS: Record<Shading, string[]> = {
  relief: ['#ebe9e0', '#d4c9b0'],
  height: ['#3f6f9e', '#4a9c9b', '#86bd84', '#d3d68a', '#eec27f', '#e8956f'],
};
