import type { Viewer } from '../../viewer.js';
import type { ModelAnnotations } from './model-annotations.js';

/** In `sessionStorage`, which lasts over a reload and belongs to one tab. */
const KEY = 'boxwood:annotated-model';

interface AnnotatedModel {
  name: string;
  fingerprint: string;
}

/**
 * A page cannot open a file from the disk again by itself. So after a reload it names the model that
 * had annotations, which would otherwise seem to be lost.
 */
export function remindAfterReload(
  { workspace, messages }: Viewer,
  modelAnnotations: ModelAnnotations,
): void {
  let earlier = exchange(null);
  modelAnnotations.on(['open', 'change'], () => {
    if (workspace.models.length === 0) return;
    const { name, fingerprint } = workspace.models[0];
    if (earlier && earlier.fingerprint !== fingerprint) {
      messages.notice(
        `Your annotations on ${earlier.name} are saved in this browser. Open that model again to see them.`,
      );
    }
    earlier = null;
    const hasSavedAnnotations = modelAnnotations.annotations.size > 0 && !modelAnnotations.problem;
    exchange(hasSavedAnnotations ? { name, fingerprint } : null);
  });
}

/** Stores a model, and returns the one that was there. */
function exchange(model: AnnotatedModel | null): AnnotatedModel | null {
  try {
    const earlier = JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as AnnotatedModel | null;
    sessionStorage.setItem(KEY, JSON.stringify(model));
    return earlier;
  } catch {
    // Where storage is blocked, ModelAnnotations has told the user so.
    return null;
  }
}
