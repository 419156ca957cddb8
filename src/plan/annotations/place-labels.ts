import type { Label } from '../drawing/labels.js';
import { UniformGrid } from '../grid/uniform-grid.js';
import type { AnnotationMark } from './annotation-mark.js';

export interface LabelRequest {
  mark: AnnotationMark;
  /** The places and forms that its label may take, best first. */
  choices: Iterable<Label>;
  /** Its text is shown whole, over other labels if need be. */
  isRequired: boolean;
}

/**
 * Gives each mark in turn its first choice that covers no pin and no earlier label. A mark that has
 * no such choice gets no label until the user zooms in.
 */
export function placeLabels(requests: LabelRequest[]): void {
  const taken = new UniformGrid<object>();
  for (const { mark } of requests) if (mark.pinRect) taken.insert(mark, mark.pinRect);
  for (const { mark, choices, isRequired } of requests) {
    for (const label of choices) {
      if (isRequired) mark.label ??= label;
      const isShortened = mark.label !== null && label.lines.length < mark.label.lines.length;
      if (isShortened || taken.query(label.rect).length > 0) continue;
      mark.label = label;
      break;
    }
    if (mark.label) taken.insert(mark.label, mark.label.rect);
  }
}
