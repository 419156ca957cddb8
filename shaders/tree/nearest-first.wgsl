// The stack of a nearest-first walk with a shrinking limit, shared by rays and closest points.
// The walk of a mesh stacks its children on top of those of the top level, above a `base`.
// Loops test at their ends, because a software renderer runs a `while` body once too often.

const BVH_ROOT = 0u;
// No link has its top bit set. Read as a leaf, this one is empty.
const BVH_DONE = 0x80000000u;
// In place of the bits of a distance: beyond every limit.
const BVH_UNWANTED = 0x7fffffffu;

// Pairs of (the bits of a distance, a link). Floats that are not negative are ordered as their
// bits are.
var<private> bvhStack: array<vec2u, BVH_STACK_CAPACITY>;
var<private> bvhStackSize: u32;
// Nodes and triangles beyond this distance are skipped.
var<private> bvhLimit: f32;

fn bvhStartWalk(limit: f32) {
  bvhHit = BvhHit();
  bvhHit.key = vec2u(BVH_NONE);
  bvhLimit = limit;
  bvhStackSize = 0u;
}

fn bvhIsNode(link: u32) -> bool {
  return (link & (BVH_DONE | BVH_COUNT_MASK)) == 0u;
}

// The node, or the first entry of the leaf.
fn bvhLinkIndex(link: u32) -> u32 {
  return link >> BVH_COUNT_BITS;
}

fn bvhLeafSize(link: u32) -> u32 {
  return link & BVH_COUNT_MASK;
}

// The bits are compared as signed integers, since the limit may be negative.
fn bvhLinkWithinLimit(entry: vec2u) -> u32 {
  return select(BVH_DONE, entry.y, bitcast<i32>(entry.x) < bitcast<i32>(bvhLimit));
}

fn bvhPushIfWanted(entry: vec2u) {
  if entry.x != BVH_UNWANTED {
    bvhStack[bvhStackSize] = entry;
    bvhStackSize++;
  }
}

// The next child that is still within the limit, or BVH_DONE if there is none.
fn bvhPop(base: u32) -> u32 {
  var link = BVH_DONE;
  loop {
    if bvhStackSize > base {
      bvhStackSize--;
      link = bvhLinkWithinLimit(bvhStack[bvhStackSize]);
    }
    continuing {
      break if (link != BVH_DONE) | (bvhStackSize <= base);
    }
  }
  return link;
}

fn bvhSortPair(nearer: ptr<function, vec2u>, farther: ptr<function, vec2u>) {
  let first = *nearer;
  let swaps = (*farther).x < first.x;
  *nearer = select(first, *farther, swaps);
  *farther = select(*farther, first, swaps);
}

// Pushes the wanted children of a node, farthest first, and returns the link to follow next. If
// none is wanted, it pops one entry. A loop here would slow down every node, so further pops are
// left to the bvhPop that follows each leaf, including the empty leaf BVH_DONE.
fn bvhDescend(distances: vec4f, wanted: vec4<bool>, links: vec4u, base: u32) -> u32 {
  bvhHit.nodesVisited++;
  // An unused child is ruled out by its link, which would lead back to the root. Every other link
  // leads down, so a walk meets no node twice and its stack suffices, whatever the floats say.
  let isChild = links != vec4u(BVH_NO_CHILD);
  // The mask takes the sign off a zero.
  let bits = bitcast<vec4u>(distances) & vec4u(BVH_MAGNITUDE_BITS);
  let keys = select(vec4u(BVH_UNWANTED), bits, wanted & isChild);
  var a = vec2u(keys.x, links.x);
  var b = vec2u(keys.y, links.y);
  var c = vec2u(keys.z, links.z);
  var d = vec2u(keys.w, links.w);
  bvhSortPair(&a, &b);
  bvhSortPair(&c, &d);
  bvhSortPair(&a, &c);
  bvhSortPair(&b, &d);
  bvhSortPair(&b, &c);
  bvhPushIfWanted(d);
  bvhPushIfWanted(c);
  bvhPushIfWanted(b);
  if (a.x == BVH_UNWANTED) & (bvhStackSize > base) {
    bvhStackSize--;
    a = bvhStack[bvhStackSize];
  }
  return bvhLinkWithinLimit(a);
}
