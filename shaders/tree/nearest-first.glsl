// The stack of a nearest-first walk with a shrinking limit, shared by rays and closest points.
// The walk of a mesh stacks its children on top of those of the top level, above a `base`.
// Loops test at their ends, because a software renderer runs a `while` body once too often.
#ifndef BVH_NEAREST_FIRST
#define BVH_NEAREST_FIRST

const uint BVH_ROOT = 0u;
// No link has its top bit set. Read as a leaf, this one is empty.
const uint BVH_DONE = 0x80000000u;
// In place of the bits of a distance: beyond every limit.
const uint BVH_UNWANTED = 0x7fffffffu;

// Pairs of (the bits of a distance, a link). Floats that are not negative are ordered as their
// bits are. Without an initial value, WebGL would clear the array in a loop for every pixel.
uvec2 bvhStack[] = uvec2[](BVH_EMPTY_STACK);
int bvhStackSize;
// Nodes and triangles beyond this distance are skipped.
float bvhLimit;

bool bvhIsNode(uint link) {
  return (link & (BVH_DONE | BVH_COUNT_MASK)) == 0u;
}

// The node, or the first entry of the leaf.
uint bvhLinkIndex(uint link) {
  return link >> BVH_COUNT_BITS;
}

uint bvhLeafSize(uint link) {
  return link & BVH_COUNT_MASK;
}

// The bits are compared as signed integers, since the limit may be negative.
uint bvhLinkWithinLimit(uvec2 entry) {
  return int(entry.x) < floatBitsToInt(bvhLimit) ? entry.y : BVH_DONE;
}

// The next child that is still within the limit, or BVH_DONE if there is none.
// The `if` stays inside the loop: SwiftShader loses hits when it stands before it.
uint bvhPop(int base) {
  uint link = BVH_DONE;
  do {
    if (bvhStackSize > base) link = bvhLinkWithinLimit(bvhStack[--bvhStackSize]);
  } while (link == BVH_DONE && bvhStackSize > base);
  return link;
}

void bvhSortPair(inout uvec2 nearer, inout uvec2 farther) {
  uvec2 first = nearer;
  bool swaps = farther.x < first.x;
  nearer = swaps ? farther : first;
  farther = swaps ? first : farther;
}

// Pushes the wanted children of a node, farthest first, and returns the link to follow next. If
// none is wanted, it pops one entry. A loop here would slow down every node, so further pops are
// left to the bvhPop that follows each leaf, including the empty leaf BVH_DONE.
uint bvhDescend(vec4 distances, bvec4 wanted, uvec4 links, int base) {
  // An unused child is ruled out by its link, which would lead back to the root. Every other link
  // leads down, so a walk meets no node twice and its stack suffices, whatever the floats say.
  uvec4 unwanted = uvec4(not(wanted)) | uvec4(equal(links, uvec4(BVH_NO_CHILD)));
  // The mask also takes the sign off a zero.
  uvec4 keys = (floatBitsToUint(distances) | unwanted * BVH_NONE) & BVH_UNWANTED;
  uvec2 a = uvec2(keys.x, links.x);
  uvec2 b = uvec2(keys.y, links.y);
  uvec2 c = uvec2(keys.z, links.z);
  uvec2 d = uvec2(keys.w, links.w);
  bvhSortPair(a, b);
  bvhSortPair(c, d);
  bvhSortPair(a, c);
  bvhSortPair(b, d);
  bvhSortPair(b, c);
  if (d.x != BVH_UNWANTED) bvhStack[bvhStackSize++] = d;
  if (c.x != BVH_UNWANTED) bvhStack[bvhStackSize++] = c;
  if (b.x != BVH_UNWANTED) bvhStack[bvhStackSize++] = b;
  if (a.x == BVH_UNWANTED && bvhStackSize > base) a = bvhStack[--bvhStackSize];
  return bvhLinkWithinLimit(a);
}

#endif
