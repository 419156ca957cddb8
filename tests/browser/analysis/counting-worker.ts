// A service such as a user would write, for pool.test.ts.
import { exposeService, TreeShelf } from 'boxwood-bvh/worker';

class Service extends TreeShelf {
  name = crypto.randomUUID();
  received = [];
  dropped = 0;

  restock(parcels, droppedKeys) {
    this.received.push(...parcels.map((parcel) => ('data' in parcel ? 'mesh' : 'scene')));
    this.dropped += droppedKeys.length;
    super.restock(parcels, droppedKeys);
  }

  reach(key) {
    const { received, dropped } = this;
    return { x: this.treeAt(key).bounds().max[0], received: received.splice(0), dropped };
  }

  whoAmI() {
    return this.name;
  }

  spin() {
    for (;;);
  }

  crash() {
    setTimeout(() => {
      throw new Error('out of luck');
    });
    return new Promise(() => {});
  }
}

exposeService(new Service());
