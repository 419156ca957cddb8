import { exposeService } from '../src/offload/expose-service.js';
import { Referee } from '../src/viewer/cross-check/referee.js';

exposeService(new Referee());
