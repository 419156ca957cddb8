import { expression } from 'three/tsl';
import { CodeNode, Node, type NodeBuilder } from 'three/webgpu';
import { numberNames, treeWgsl, type TreeBindings } from './tree-wgsl.js';

/** The nodes that stand for each of a tree's bindings. */
export type BindingNodes = { [Name in keyof TreeBindings]: Node };

/**
 * The trees of each shader, in order of first use. Numbering them by shader, and not by tree, gives
 * similar trees the same source, so that they share a pipeline.
 */
const treesOfShader = /* @__PURE__ */ new WeakMap<NodeBuilder, TreeCodeNode[]>();

/** Puts the WGSL of one tree into a shader, under the names that this shader gives its bindings. */
export class TreeCodeNode extends CodeNode {
  /** @param admit Throws if a shader cannot hold the tree, or else returns the size of the stack. */
  constructor(
    // three.js finds a node's children among its properties, and in those that are plain objects.
    private readonly bindings: BindingNodes,
    private readonly admit: (builder: NodeBuilder) => number,
  ) {
    super('', [], 'wgsl');
  }

  /** This tree's number in the shader. */
  numberIn(builder: NodeBuilder): number {
    const trees = treesOfShader.get(builder) ?? [];
    treesOfShader.set(builder, trees);
    if (!trees.includes(this)) trees.push(this);
    return trees.indexOf(this);
  }

  override generate(builder: NodeBuilder, output?: string | null): string | null | undefined {
    const expressions = Object.fromEntries(
      Object.entries(this.bindings).map(([name, node]) => [name, node.build(builder)]),
    ) as unknown as TreeBindings;
    this.code = treeWgsl(expressions, this.admit(builder), this.numberIn(builder));
    return super.generate(builder, output);
  }
}

/** A call of one of a tree's WGSL functions. */
export class TreeCallNode extends Node {
  /** @param result The type of the result, or the node that declares it if it is a struct. */
  constructor(
    private readonly tree: TreeCodeNode,
    private readonly functionName: string,
    private readonly parameters: Node[],
    private readonly result: string | Node,
  ) {
    super();
  }

  override generateNodeType(builder: NodeBuilder): string {
    return typeof this.result === 'string' ? this.result : this.result.getNodeType(builder);
  }

  override getMemberType(builder: NodeBuilder, name: string): string {
    return typeof this.result === 'string' ? 'void' : this.result.getMemberType(builder, name);
  }

  override generate(builder: NodeBuilder, output?: string | null): string {
    this.tree.build(builder, 'void');
    const name = numberNames(this.functionName, this.tree.numberIn(builder));
    const values = this.parameters.map(
      (node) => node.build(builder, node.getNodeType(builder)) as string,
    );
    const call = expression(`${name}(${values.join(', ')})`, this.getNodeType(builder));
    return call.generate(builder, output) as string;
  }
}
