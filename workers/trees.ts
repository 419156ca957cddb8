import { serveTrees } from '../src/offload/tree-service.js';

serveTrees();
