import type { Alignment } from 'boxwood-bvh/analysis';

/** What a user should know about each kind of fit. */
export const FIT_NOTES: Record<Alignment['fit'], string> = {
  good: '',
  ambiguous: 'Another pose fits as well: the part is symmetric, or too little of it was scanned.',
  poor: 'The fit is poor. Check that both files show the same part, in the same unit, and little else.',
};
