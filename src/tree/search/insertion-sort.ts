/** Up to this many items, sorting by insertion is quick even at its worst. */
export const FEW_ITEMS = 64;

/**
 * Sorts the items from `start` on, in place and stably. `Array.prototype.sort` allocates most of a
 * kilobyte at each call, which is more than the few results of a query take.
 */
export function insertionSort<Item>(
  items: Item[],
  compare: (a: Item, b: Item) => number,
  start = 0,
): Item[] {
  for (let next = start + 1; next < items.length; next++) {
    const item = items[next];
    let at = next;
    for (; at > start && compare(item, items[at - 1]) < 0; at--) items[at] = items[at - 1];
    items[at] = item;
  }
  return items;
}
