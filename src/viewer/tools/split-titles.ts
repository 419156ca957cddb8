import type { SplitName } from '../model/index.js';

export const SPLIT_TITLES: Record<SplitName, string> = { sah: 'SAH', median: 'Median' };
