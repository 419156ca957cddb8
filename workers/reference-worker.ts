import { exposeService } from '../src/offload/expose-service.js';
import { ReferenceQueries } from '../src/viewer/cross-check/reference-queries.js';

exposeService(new ReferenceQueries());
