import type { SceneTree } from 'boxwood-bvh';
import { dimensionOf } from '../../../report/deviation-rule.js';
import type { Model } from '../../model/index.js';
import { find } from '../../widgets/markup.js';
import { isWithin } from '../../workspace/ancestors.js';
import { subTree } from '../../workspace/sub-tree.js';
import type { Workspace } from '../../workspace/workspace.js';

const ROLES = ['reference', 'measured'] as const;

/**
 * Which two of the open models are compared. At first, the newest against the oldest, except that a
 * cloud is measured against a mesh whichever came first.
 */
export class ModelPair {
  /** Places in `workspace.models`, by role. */
  private places = [0, 0];

  constructor(private readonly workspace: Workspace) {
    let count = 0;
    workspace.on('models', () => {
      // A model that is read again keeps its place, and so its role.
      if (workspace.models.length === count) return;
      count = workspace.models.length;
      this.places = [0, count - 1];
      if (count > 1 && dimensionOf(this.reference) < dimensionOf(this.measured))
        this.places.reverse();
    });
  }

  get reference(): Model {
    return this.workspace.models[this.places[0]];
  }

  get measured(): Model {
    return this.workspace.models[this.places[1]];
  }

  /** The two models, where they are now. */
  trees(): [reference: SceneTree, measured: SceneTree] {
    const treeOf = ({ root }: Model): SceneTree =>
      subTree(this.workspace, ({ object }) => isWithin(object, root));
    return [treeOf(this.reference), treeOf(this.measured)];
  }

  /** Fills a menu for each role. Choosing the other role's model swaps the two. */
  showIn(panel: HTMLElement, onChange: () => void): void {
    ROLES.forEach((role, own) => {
      const menu = find<HTMLSelectElement>(panel, `select.${role}`);
      menu.replaceChildren(
        ...this.workspace.models.map(({ name }, at) => new Option(`${at + 1}. ${name}`)),
      );
      menu.selectedIndex = this.places[own];
      menu.onchange = () => {
        if (menu.selectedIndex === this.places[1 - own]) this.places.reverse();
        else this.places[own] = menu.selectedIndex;
        onChange();
      };
    });
  }
}
