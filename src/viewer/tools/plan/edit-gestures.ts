import {
  distanceBetween,
  newAnnotationId,
  rectAround,
  type Annotation,
  type AnnotationType,
  type Vec2,
} from 'boxwood-bvh/plan';
import type { Editor } from './editor.js';
import type { Drag, Touch } from './gestures.js';
import { lineEnd, rectangleBetween, type Handle } from './shapes.js';
import type { Plan, Sheet } from './sheet.js';

/** A point is drawn to an outline from this many times the pointer's reach. */
const SNAP_REACH = 2;
/** In pixels: a shorter line is a slip of the hand. */
const LEAST_LENGTH = 3;

/** Turns clicks and drags into edits, as the editor's mode says. */
export class EditGestures {
  /** A shape that a first click began, and a second will end. */
  private pending: { drag: Drag; attempt: number } | null = null;

  constructor(
    private readonly plan: Plan,
    private readonly sheet: Sheet,
    private readonly editor: Editor,
  ) {}

  /** Returns the CSS cursor that suits the place. */
  hover(touch: Touch): string {
    this.pending?.drag.move(touch);
    if (this.editor.mode !== 'select') return 'crosshair';
    if (this.editor.handleAt(touch.pixel, touch.reach)) return 'pointer';
    return this.annotationAt(touch) ? 'move' : '';
  }

  click(touch: Touch): void {
    const { editor, pending } = this;
    if (editor.mode === 'select' || editor.mode === 'marquee') return this.pick(touch);
    if (editor.mode === 'pin') return editor.add(this.pinAt(touch));
    if (pending?.attempt === editor.attempt) {
      pending.drag.move(touch);
      pending.drag.end();
    } else {
      this.pending = { drag: this.draw(editor.mode, touch), attempt: editor.attempt };
      this.pending.drag.move(touch);
    }
  }

  /** Null leaves the drag to pan. */
  drag(touch: Touch): Drag | null {
    const { editor } = this;
    if (editor.mode === 'pin' || this.pending?.attempt === editor.attempt) return null;
    if (editor.mode === 'marquee') return this.sweep(touch);
    if (editor.mode !== 'select') return this.draw(editor.mode, touch);
    const handle = editor.handleAt(touch.pixel, touch.reach);
    if (handle) return this.reshape(handle);
    if (touch.shift) return this.sweep(touch);
    const hit = this.annotationAt(touch);
    if (!hit) return null;
    if (!editor.selected.has(hit.id)) editor.select([hit]);
    return this.carry(touch);
  }

  /** The inside of a rectangle counts once it is selected. Until then a drag there pans. */
  private annotationAt({ pixel, reach }: Touch): Annotation | undefined {
    const { sheet, plan, editor } = this;
    return (
      sheet.layer.at(plan.camera, pixel, reach) ??
      sheet.layer.around(plan.camera, pixel).find(({ id }) => editor.selected.has(id))
    );
  }

  /** `from` is the other end of a dimension. */
  private snapped({ pixel, reach }: Touch, from?: Vec2): Vec2 {
    const { camera } = this.plan;
    const place = camera.toPlan(pixel);
    return this.sheet.outlines?.snap(place, (SNAP_REACH * reach) / camera.scale, from) ?? place;
  }

  private pick(touch: Touch): void {
    const { editor, sheet, plan } = this;
    const hit =
      sheet.layer.at(plan.camera, touch.pixel, touch.reach) ??
      sheet.layer.around(plan.camera, touch.pixel).at(0);
    if (!touch.shift) return editor.select(hit ? [hit] : []);
    if (!hit) return;
    const others = editor.selection.filter(({ id }) => id !== hit.id);
    editor.select(editor.selected.has(hit.id) ? others : [...others, hit]);
  }

  /** On the cut, or level with the top of the model. */
  private create(type: AnnotationType, places: Vec2[]): Annotation {
    const { projection } = this.plan.settings;
    const points = places.map((place) => projection.toWorld(place, this.sheet.style.range[1]));
    return { id: newAnnotationId(), type, axis: projection.axis, points, text: '' };
  }

  private pinAt({ pixel }: Touch): Annotation {
    const place = this.plan.camera.toPlan(pixel);
    const [pin, seat] = [this.create('pin', [place]), this.sheet.surfaceAt(place)];
    return seat ? { ...pin, points: [seat] } : pin;
  }

  private draw(type: 'dimension' | 'rectangle', start: Touch): Drag {
    const from = this.snapped(start);
    let places = [from, from];
    return this.edit(
      (touch) => {
        const to = this.snapped(touch, type === 'dimension' ? from : undefined);
        places =
          type === 'rectangle'
            ? rectangleBetween(from, to)
            : [from, lineEnd(from, to, touch.shift)];
        this.editor.preview([this.create(type, places)]);
      },
      () => this.hasSize(places) && this.editor.add(this.create(type, places)),
    );
  }

  private reshape(handle: Handle): Drag {
    const { editor } = this;
    let places: Vec2[];
    return this.edit(
      (touch) => {
        const to = handle.isForTurning
          ? this.plan.camera.toPlan(touch.pixel)
          : this.snapped(touch, handle.otherEnd);
        places = handle.reshape(to, touch.shift);
        editor.preview(reshaped());
      },
      () => this.hasSize(places) && editor.annotations.put(reshaped()),
    );

    function reshaped(): Annotation[] {
      return editor.only ? [editor.reshaped(editor.only, places)] : [];
    }
  }

  private carry(start: Touch): Drag {
    const { editor, plan } = this;
    const from = plan.camera.toPlan(start.pixel);
    let offset: Vec2;
    return this.edit(
      ({ pixel }) => {
        const to = plan.camera.toPlan(pixel);
        offset = [to[0] - from[0], to[1] - from[1]];
        editor.preview(editor.selection.map((annotation) => editor.shifted(annotation, offset)));
      },
      () => editor.move(offset),
    );
  }

  private sweep(start: Touch): Drag {
    const { editor, sheet, plan } = this;
    const kept = start.shift ? editor.selection : [];
    return this.edit(
      ({ pixel }) => editor.preview([], rectAround([start.pixel, pixel])),
      () => {
        editor.select([...kept, ...sheet.layer.within(plan.camera, editor.marquee!)]);
        editor.setMode('select');
      },
    );
  }

  private hasSize(places: Vec2[]): boolean {
    const sides = places.map((place, at) => distanceBetween(place, places.at(at - 1)!));
    return Math.min(...sides) * this.plan.camera.scale >= LEAST_LENGTH;
  }

  /** A drag that does nothing more once the editor has given it up. */
  private edit(move: (touch: Touch) => void, commit: () => unknown): Drag {
    const { editor } = this;
    const { attempt } = editor;
    return {
      move: (touch) => editor.attempt === attempt && move(touch),
      end() {
        if (editor.attempt === attempt) commit();
        editor.abandon();
      },
      cancel: () => editor.abandon(),
    };
  }
}
