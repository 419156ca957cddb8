import { WEBGPU_ARGUMENTS } from '../../scripts/chromium.js';
import { firstHitSuite } from '../first-hit-suite.js';

/** First hits in a compute shader. */
export default firstHitSuite('WGSL', WEBGPU_ARGUMENTS);
