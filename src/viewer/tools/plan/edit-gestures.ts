import {
  distanceBetween,
  newAnnotationId,
  rectAround,
  type Annotation,
  type AnnotationType,
  type Vec2,
} from 'boxwood-bvh/plan';
import type { Editor } from './editor.js';
import type { Drag, PlanPointer } from './gestures.js';
import { lineEnd, rectangleBetween, type Handle } from './shapes.js';
import type { Plan, PlanLayers } from './plan-layers.js';

/** A point snaps to an outline within this many times the pointer's reach. */
const SNAP_REACH = 2;
/** A line shorter than this many pixels is taken for an accidental drag. */
const MIN_LENGTH = 3;

/** Turns clicks and drags into edits, as the editor's mode says. */
export class EditGestures {
  /** A shape that a first click began, and a second will end. */
  private pending: { drag: Drag; attempt: number } | null = null;

  constructor(
    private readonly plan: Plan,
    private readonly layers: PlanLayers,
    private readonly editor: Editor,
  ) {}

  /** Returns the CSS cursor that suits the place. */
  hover(pointer: PlanPointer): string {
    this.pending?.drag.move(pointer);
    if (this.editor.mode !== 'select') return 'crosshair';
    if (this.editor.handleAt(pointer.pixel, pointer.reach)) return 'pointer';
    return this.annotationAt(pointer) ? 'move' : '';
  }

  click(pointer: PlanPointer): void {
    const { editor, pending } = this;
    if (editor.mode === 'select' || editor.mode === 'marquee') return this.pick(pointer);
    if (editor.mode === 'pin') return editor.add(this.pinAt(pointer));
    if (pending?.attempt === editor.editId) {
      pending.drag.move(pointer);
      pending.drag.end();
    } else {
      this.pending = { drag: this.draw(editor.mode, pointer), attempt: editor.editId };
      this.pending.drag.move(pointer);
    }
  }

  /** Null leaves the drag to pan. */
  drag(pointer: PlanPointer): Drag | null {
    const { editor } = this;
    if (editor.mode === 'pin' || this.pending?.attempt === editor.editId) return null;
    if (editor.mode === 'marquee') return this.selectByMarquee(pointer);
    if (editor.mode !== 'select') return this.draw(editor.mode, pointer);
    const handle = editor.handleAt(pointer.pixel, pointer.reach);
    if (handle) return this.reshape(handle);
    if (pointer.shift) return this.selectByMarquee(pointer);
    const hit = this.annotationAt(pointer);
    if (!hit) return null;
    if (!editor.selected.has(hit.id)) editor.select([hit]);
    return this.moveSelection(pointer);
  }

  /** The inside of a rectangle counts once it is selected. Until then a drag there pans. */
  private annotationAt({ pixel, reach }: PlanPointer): Annotation | undefined {
    const { layers, plan, editor } = this;
    return (
      layers.annotationLayer.at(plan.camera, pixel, reach) ??
      layers.annotationLayer.around(plan.camera, pixel).find(({ id }) => editor.selected.has(id))
    );
  }

  /** `from` is the other end of a dimension. */
  private snapped({ pixel, reach }: PlanPointer, from?: Vec2): Vec2 {
    const { camera } = this.plan;
    const place = camera.toPlan(pixel);
    return this.layers.outlines?.snap(place, (SNAP_REACH * reach) / camera.scale, from) ?? place;
  }

  private pick(pointer: PlanPointer): void {
    const { editor, layers, plan } = this;
    const hit =
      layers.annotationLayer.at(plan.camera, pointer.pixel, pointer.reach) ??
      layers.annotationLayer.around(plan.camera, pointer.pixel).at(0);
    if (!pointer.shift) return editor.select(hit ? [hit] : []);
    if (!hit) return;
    const others = editor.selection.filter(({ id }) => id !== hit.id);
    editor.select(editor.selected.has(hit.id) ? others : [...others, hit]);
  }

  /** Creates an annotation at the height of the cut or, without one, of the model's top. */
  private create(type: AnnotationType, places: Vec2[]): Annotation {
    const { projection } = this.plan.settings;
    const points = places.map((place) => projection.toWorld(place, this.layers.style.range[1]));
    return { id: newAnnotationId(), type, axis: projection.axis, points, text: '' };
  }

  private pinAt({ pixel }: PlanPointer): Annotation {
    const place = this.plan.camera.toPlan(pixel);
    const [pin, surfacePoint] = [this.create('pin', [place]), this.layers.surfaceAt(place)];
    return surfacePoint ? { ...pin, points: [surfacePoint] } : pin;
  }

  private draw(type: 'dimension' | 'rectangle', start: PlanPointer): Drag {
    const from = this.snapped(start);
    let places = [from, from];
    return this.edit(
      (pointer) => {
        const to = this.snapped(pointer, type === 'dimension' ? from : undefined);
        places =
          type === 'rectangle'
            ? rectangleBetween(from, to)
            : [from, lineEnd(from, to, pointer.shift)];
        this.editor.preview([this.create(type, places)]);
      },
      () => this.hasSize(places) && this.editor.add(this.create(type, places)),
    );
  }

  private reshape(handle: Handle): Drag {
    const { editor } = this;
    let places: Vec2[];
    return this.edit(
      (pointer) => {
        const to = handle.isForRotating
          ? this.plan.camera.toPlan(pointer.pixel)
          : this.snapped(pointer, handle.otherEnd);
        places = handle.reshape(to, pointer.shift);
        editor.preview(reshaped());
      },
      () => this.hasSize(places) && editor.annotations.put(reshaped()),
    );

    function reshaped(): Annotation[] {
      return editor.only ? [editor.reshaped(editor.only, places)] : [];
    }
  }

  private moveSelection(start: PlanPointer): Drag {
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

  private selectByMarquee(start: PlanPointer): Drag {
    const { editor, layers, plan } = this;
    const kept = start.shift ? editor.selection : [];
    return this.edit(
      ({ pixel }) => editor.preview([], rectAround([start.pixel, pixel])),
      () => {
        editor.select([...kept, ...layers.annotationLayer.within(plan.camera, editor.marquee!)]);
        editor.setMode('select');
      },
    );
  }

  private hasSize(places: Vec2[]): boolean {
    const sides = places.map((place, at) => distanceBetween(place, places.at(at - 1)!));
    return Math.min(...sides) * this.plan.camera.scale >= MIN_LENGTH;
  }

  /** A drag that has no further effect once the editor has cancelled the edit. */
  private edit(move: (pointer: PlanPointer) => void, commit: () => unknown): Drag {
    const { editor } = this;
    const { editId } = editor;
    return {
      move: (pointer) => editor.editId === editId && move(pointer),
      end() {
        if (editor.editId === editId) commit();
        editor.cancelEdit();
      },
      cancel: () => editor.cancelEdit(),
    };
  }
}
