import { transfer } from 'comlink';
import { exposeService } from '../../offload/expose-service.js';
import { TreeShelf } from '../../offload/tree-shelf.js';
import { renderTile, type TileStyle } from './render-tile.js';
import { TILE_SIZE, type TileAddress } from './tile-address.js';

export class TileService extends TreeShelf {
  async render(key: number, tile: TileAddress, style: TileStyle): Promise<ImageBitmap> {
    const pixels = renderTile(this.treeAt(key), tile, style);
    const bitmap = await createImageBitmap(new ImageData(pixels, TILE_SIZE));
    return transfer(bitmap, [bitmap]);
  }
}

/** In a worker: renders the tiles that `TileWorkers` asks for. */
export function serveTiles(): void {
  exposeService(new TileService());
}
