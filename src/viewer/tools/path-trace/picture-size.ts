import type { Stage } from '../../stage/stage.js';

/** The most that the path tracer allows a picture, where the GPU allows as much. */
const MAX_SIDE = 4096;

/** The size of a saved picture. A side that the user has not typed follows the view's shape. */
export class PictureSize {
  private typed: { width?: number; height?: number } = {};

  constructor(private readonly stage: Stage) {}

  get isTyped(): boolean {
    return Object.keys(this.typed).length > 0;
  }

  get width(): number {
    return this.typed.width ?? this.scaled(this.stage.canvas.width);
  }

  set width(width: number) {
    this.typed.width = width;
  }

  get height(): number {
    return this.typed.height ?? this.scaled(this.stage.canvas.height);
  }

  set height(height: number) {
    this.typed.height = height;
  }

  followView(): void {
    this.typed = {};
  }

  /** A side of the canvas, scaled as the typed side is, or else so that the picture is allowed. */
  private scaled(side: number): number {
    const { canvas, renderer } = this.stage;
    const { width, height } = this.typed;
    const maxSide = Math.min(renderer.capabilities.maxTextureSize, MAX_SIDE);
    let scale = Math.min(maxSide / Math.max(canvas.width, canvas.height), 1);
    if (width) scale = width / canvas.width;
    else if (height) scale = height / canvas.height;
    return Math.min(Math.max(Math.round(side * scale), 1), maxSide);
  }
}
