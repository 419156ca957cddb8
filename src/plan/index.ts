export { newAnnotationId, type Annotation, type AnnotationType } from './annotations/annotation.js';
export {
  readAnnotations,
  writeAnnotations,
  type AnnotationFile,
} from './annotations/annotation-file.js';
export {
  AnnotationLayer,
  type AnnotationLayerOptions,
  type Highlights,
} from './annotations/annotation-layer.js';
export { MARK_REACH } from './annotations/annotation-mark.js';
export { AnnotationSet, type AnnotationChange } from './annotations/annotation-set.js';
export {
  AnnotationStore,
  type TextStorage,
  type UnreadableValue,
} from './annotations/annotation-store.js';
export type { DiscFigure, Figure, Paint, PathFigure, TextFigure } from './drawing/figure.js';
export { figuresToSvg, type SvgOptions } from './drawing/figures-to-svg.js';
export { paintFigures, textMeasurer, type Canvas2d } from './drawing/paint-figures.js';
export { PLAN_COLOURS, type Shading } from './drawing/palette.js';
export { scaleBarFigures } from './drawing/scale-bar.js';
export { UniformGrid } from './grid/uniform-grid.js';
export { Outlines } from './outlines.js';
export { PlanCamera } from './plan-camera.js';
export { Projection, type AxisName, type ViewName } from './projection.js';
export {
  between,
  distanceBetween,
  padRect,
  rectAround,
  rectCorners,
  rectsMeet,
  type Rect,
  type Vec2,
} from './rect.js';
export { findSnap, type Snap, type SnapEdge, type SnapOptions } from './snapping/find-snap.js';
export { goesStraight, LEAST_BEND, outlineCorners } from './snapping/lines.js';
export { surfaceHeight } from './surface-height.js';
export { paintTiles } from './tiles/paint-tiles.js';
export { renderTile, type TileStyle } from './tiles/render-tile.js';
export type { TileAddress } from './tiles/tile-address.js';
export { TileCache, type Bitmap } from './tiles/tile-cache.js';
export {
  TileLayer,
  type TileLayerOptions,
  type TilePatch,
  type TileSource,
} from './tiles/tile-layer.js';
export { serveTiles } from './tiles/tile-service.js';
export { TileWorkers, type TileWorkersOptions } from './tiles/tile-workers.js';
export { waistHeight } from './waist-height.js';
