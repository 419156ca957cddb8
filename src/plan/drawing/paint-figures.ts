import { FONT, type DiscFigure, type Figure, type PathFigure } from './figure.js';

export type Canvas2d = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Draws over what is on a canvas that has `pixelRatio` pixels to each of the figures'. */
export function paintFigures(context: Canvas2d, figures: Figure[], pixelRatio = 1): void {
  context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
  Object.assign(context, { font: FONT, textAlign: 'center', lineJoin: 'round', lineCap: 'round' });
  for (const figure of figures) {
    if (figure.fill) context.fillStyle = figure.fill;
    if (figure.type === 'text') context.fillText(figure.text, ...figure.at);
    else paintShape(context, figure);
  }
}

/** Gives the width of a text in the figures' font. */
export function textMeasurer(context: Canvas2d): (text: string) => number {
  return (text) => {
    context.font = FONT;
    return context.measureText(text).width;
  };
}

function paintShape(context: Canvas2d, figure: PathFigure | DiscFigure): void {
  context.beginPath();
  if (figure.type === 'disc') context.arc(...figure.center, figure.radius, 0, 2 * Math.PI);
  else trace(context, figure);
  if (figure.fill) {
    context.globalAlpha = figure.opacity ?? 1;
    context.fill('evenodd');
    context.globalAlpha = 1;
  }
  if (figure.stroke) {
    context.strokeStyle = figure.stroke;
    context.lineWidth = figure.width ?? 1;
    context.stroke();
  }
}

function trace(context: Canvas2d, { lines, closed }: PathFigure): void {
  for (const line of lines) {
    line.forEach(([x, y], at) => (at === 0 ? context.moveTo(x, y) : context.lineTo(x, y)));
    if (closed) context.closePath();
  }
}
