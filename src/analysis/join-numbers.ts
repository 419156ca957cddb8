/** The numbers of both lists, in one new array. */
export function joinNumbers(first: ArrayLike<number>, second: ArrayLike<number>): Float64Array {
  const joined = new Float64Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}
