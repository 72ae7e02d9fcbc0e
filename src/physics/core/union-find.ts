/** Merges the sets of two items. A set's root is its first item, so a parent always comes before its child. */
export function unite(parent: Int32Array, a: number, b: number): void {
  const rootA = rootOf(parent, a);
  const rootB = rootOf(parent, b);
  parent[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
}

/** It halves the path as it goes. */
function rootOf(parent: Int32Array, item: number): number {
  let root = item;
  while (parent[root] !== root) {
    parent[root] = parent[parent[root]];
    root = parent[root];
  }
  return root;
}
