export interface Eigenpair {
  value: number;
  /** Of unit length. */
  vector: number[];
}

/** Convergence is quadratic, so a small matrix needs fewer than ten sweeps. */
const MAX_SWEEPS = 30;

/** The eigenpairs of a small symmetric matrix, least value first, by Jacobi's rotations. */
export function symmetricEigen(matrix: ArrayLike<number>): Eigenpair[] {
  const size = Math.sqrt(matrix.length);
  const a = Array.from(matrix);
  const vectors = a.map((_, at): number => (at % (size + 1) === 0 ? 1 : 0));
  const negligible = Number.EPSILON * Math.hypot(...a);
  let [cos, sin] = [1, 0];
  const rotate = (entries: number[], first: number, second: number, stride: number): void => {
    for (let at = 0; at < size * stride; at += stride) {
      const x = entries[first + at];
      const y = entries[second + at];
      entries[first + at] = cos * x - sin * y;
      entries[second + at] = sin * x + cos * y;
    }
  };

  for (let sweep = 0, isDiagonal = false; sweep < MAX_SWEEPS && !isDiagonal; sweep++) {
    isDiagonal = true;
    for (let p = 0; p < size; p++) {
      for (let q = p + 1; q < size; q++) {
        if (Math.abs(a[p * size + q]) <= negligible) continue;
        isDiagonal = false;
        const angle = Math.atan((2 * a[p * size + q]) / (a[q * size + q] - a[p * size + p])) / 2;
        cos = Math.cos(angle);
        sin = Math.sin(angle);
        rotate(a, p, q, size);
        rotate(a, p * size, q * size, 1);
        rotate(vectors, p * size, q * size, 1);
      }
    }
  }
  return Array.from({ length: size }, (_, row) => ({
    value: a[row * size + row],
    vector: vectors.slice(row * size, (row + 1) * size),
  })).sort((first, second) => first.value - second.value);
}
