import { isSame, newAnnotationId, type Annotation } from './annotation.js';

const byId = (annotations: Annotation[]): Map<string, Annotation> =>
  new Map(annotations.map((annotation) => [annotation.id, annotation]));

/**
 * A three-way merge. If both sides changed an annotation, both versions are kept. If one side
 * edited it and the other deleted it, the edit is kept.
 */
export function mergeAnnotations(
  base: Annotation[],
  ours: Annotation[],
  theirs: Annotation[],
): Annotation[] {
  const [baseById, oursById, theirsById] = [base, ours, theirs].map(byId);
  const ids = new Set([...theirsById.keys(), ...oursById.keys()]);
  return [...ids]
    .flatMap((id) => {
      const [old, our, their] = [baseById.get(id), oursById.get(id), theirsById.get(id)];
      if (isSame(our, old) || isSame(our, their)) return [their];
      if (isSame(their, old)) return [our];
      return our && their ? [our, { ...their, id: newAnnotationId() }] : [our ?? their];
    })
    .filter((annotation) => annotation !== undefined);
}
