const MAX_NAMED = 5;

/** Names for a message: the first few, and how many more there are. */
export function listNames(names: Iterable<string>): string {
  const distinct = [...new Set(names)];
  const more = distinct.length - MAX_NAMED;
  return distinct.slice(0, MAX_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}
