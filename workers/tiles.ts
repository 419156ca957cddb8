import { serveTiles } from '../src/plan/tiles/tile-service.js';

serveTiles();
