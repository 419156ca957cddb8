import { firstHitSuite } from '../first-hit-suite.js';

/** First hits in a fragment shader. */
export default firstHitSuite('GLSL');
