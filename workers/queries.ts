import { serveQueries } from '../src/offload/query-service.js';

serveQueries();
