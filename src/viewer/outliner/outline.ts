import type { Object3D } from 'three';
import { selfAndAncestors } from '../workspace/ancestors.js';
import { nodeName } from '../workspace/node-name.js';
import { drawnNodes } from '../workspace/visibility.js';
import type { Workspace } from '../workspace/workspace.js';

export interface OutlineRow {
  node: Object3D;
  name: string;
  /** The depth in the outline. A model's root has the level 1. */
  level: number;
  /** Undefined for a row that cannot be opened. */
  isExpanded: boolean | undefined;
}

/** The scene graph as a list: the rows that are unfolded, or those that match a search. */
export class Outline {
  rows: OutlineRow[] = [];
  private drawn = new Set<Object3D>();
  private search = '';
  private readonly expanded = new WeakSet<Object3D>();

  constructor(private readonly workspace: Workspace) {}

  /** Reads the open models afresh, and unfolds each new one down to where it branches. */
  reload(): void {
    const added = this.workspace.models.filter(({ root }) => !this.drawn.has(root));
    this.drawn = drawnNodes(this.workspace);
    for (const { root } of added) {
      for (let only = [root as Object3D]; only.length === 1; only = this.childrenOf(only[0])) {
        this.expanded.add(only[0]);
      }
    }
    this.list();
  }

  setSearch(text: string): void {
    this.search = comparable(text.trim());
    this.list();
  }

  setExpanded(node: Object3D, isExpanded: boolean): void {
    if (isExpanded) this.expanded.add(node);
    else this.expanded.delete(node);
    this.list();
  }

  /** Unfolds what holds `node`. */
  reveal(node: Object3D): void {
    for (const ancestor of selfAndAncestors(node).slice(1)) this.expanded.add(ancestor);
    this.list();
  }

  /** -1 if the node has no row. */
  placeOf(node: Object3D | null): number {
    return this.rows.findIndex((row) => row.node === node);
  }

  private childrenOf(node: Object3D): Object3D[] {
    return node.children.filter((child) => this.drawn.has(child));
  }

  private list(): void {
    const visit = (node: Object3D, level: number): void => {
      const name = nodeName(this.workspace, node);
      const children = this.childrenOf(node);
      const isExpanded = children.length > 0 ? this.expanded.has(node) : undefined;
      if (!this.search) this.rows.push({ node, name, level, isExpanded });
      else if (comparable(name).includes(this.search)) {
        this.rows.push({ node, name, level: 1, isExpanded: undefined });
      }
      if (isExpanded || this.search) for (const child of children) visit(child, level + 1);
    };
    this.rows = [];
    for (const { root } of this.workspace.models) visit(root, 1);
  }
}

function comparable(text: string): string {
  return text.normalize().toLowerCase();
}
