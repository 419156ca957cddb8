export type Shading = 'relief' | 'height';

/** The CSS colours of a plan, for a legend or for figures that should match it. */
export const PLAN_COLOURS = {
  background: '#f7f6f1',
  /** Fills the place of a tile that has not arrived yet. */
  placeholder: '#eae8e0',
  /** For outlines, edges and text. */
  foreground: '#23292e',
  /** For solids that the cut passes through: its main material, and the others. */
  cutFills: { main: '#3d464d', other: '#aeb4b5' },
  annotations: { pin: '#d92d66', dimension: '#1565c0', rectangle: '#b85c00' },
  selected: '#a3d977',
  /** For each shading, the colours of level ground, evenly spaced from the lowest to the highest. */
  ramps: {
    relief: ['#ebe9e0', '#d4c9b0'],
    height: ['#3f6f9e', '#4a9c9b', '#86bd84', '#d3d68a', '#eec27f', '#e8956f'],
  },
};
