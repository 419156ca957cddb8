/** The lists of a health report that hold faults. */
export const FAULTS = [
  'openEdges',
  'nonManifoldEdges',
  'inconsistentEdges',
  'pinchedVertices',
  'degenerateFaces',
  'duplicateFaces',
  'selfIntersections',
];

export const countIn = (report, name) => report[name].count ?? report[name].length;
