import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';

type NodeAttachment = NonNullable<GLTFLoaderPlugin['createNodeAttachment']>;

/**
 * On a bad document, GLTFLoader may throw while it is collecting promises. Nothing then awaits the
 * ones that it already has, and one of them that rejects would end a Node process. So each step
 * that it collects is made to reject instead of throwing.
 */
export function rejectionPlugin(parser: GLTFParser): GLTFLoaderPlugin {
  const getDependency = parser.getDependency.bind(parser);
  parser.getDependency = async (type, index): Promise<unknown> => getDependency(type, index);
  const getDependencies = parser.getDependencies.bind(parser);
  parser.getDependencies = async (type): Promise<unknown[]> => getDependencies(type);
  return {
    name: 'BOXWOOD_rejection',
    beforeRoot() {
      for (const plugin of Object.values(parser.plugins)) {
        const attach = plugin.createNodeAttachment?.bind(plugin);
        if (attach) plugin.createNodeAttachment = rejecting(attach);
      }
      return null;
    },
  };
}

/** It cannot be an async function, since null must stay null and not become a promise. */
function rejecting(attach: NodeAttachment): NodeAttachment {
  return (node) => {
    try {
      return attach(node);
    } catch (error) {
      return Promise.reject(error as Error);
    }
  };
}
