// A service such as a user would write, for pool.test.ts.
import { exposeService, TreeShelf } from 'boxwood-bvh/worker';

class Service extends TreeShelf {
  name = crypto.randomUUID();
  received = [];
  dropped = 0;

  add(trees, evictedKeys) {
    this.received.push(...trees.map((tree) => ('data' in tree ? 'mesh' : 'scene')));
    this.dropped += evictedKeys.length;
    super.add(trees, evictedKeys);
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
