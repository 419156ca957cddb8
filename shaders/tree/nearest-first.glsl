// The stack of a nearest-first walk with a shrinking limit, shared by rays and closest points.
// The walk of a mesh stacks its children on top of those of the top level, above a `base`.
#ifndef BVH_NEAREST_FIRST
#define BVH_NEAREST_FIRST

const uint BVH_ROOT = 0u;
// No link has its top bit set. Read as a leaf, this one is empty.
const uint BVH_DONE = 0x80000000u;

// Pairs of (the bits of a distance, a link).
uvec2 bvhStack[BVH_STACK_SIZE];
int bvhStackSize;
// What is farther than this is of no more interest.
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

// The next child that is still within the limit, or BVH_DONE.
uint bvhPop(int base) {
  uint link = BVH_DONE;
  bool isLeft = bvhStackSize > base;
  do {
    if (isLeft) {
      uvec2 entry = bvhStack[--bvhStackSize];
      if (uintBitsToFloat(entry.x) <= bvhLimit) link = entry.y;
    }
    isLeft = bvhStackSize > base;
  } while (link == BVH_DONE && isLeft);
  return link;
}

// Floats that are not negative are ordered as their bits are.
void bvhOrder(inout uvec2 nearer, inout uvec2 farther) {
  uvec2 first = nearer;
  bool swaps = farther.x < first.x;
  nearer = swaps ? farther : first;
  farther = swaps ? first : farther;
}

// Stacks the wanted children of a node, farthest first, and returns the link to follow next.
uint bvhDescend(vec4 distances, bvec4 wanted, uvec4 links, int base) {
  uvec4 keys = floatBitsToUint(abs(distances)) | uvec4(not(wanted)) * BVH_NONE;
  uvec2 a = uvec2(keys.x, links.x);
  uvec2 b = uvec2(keys.y, links.y);
  uvec2 c = uvec2(keys.z, links.z);
  uvec2 d = uvec2(keys.w, links.w);
  bvhOrder(a, b);
  bvhOrder(c, d);
  bvhOrder(a, c);
  bvhOrder(b, d);
  bvhOrder(b, c);
  if (d.x != BVH_NONE) bvhStack[bvhStackSize++] = d;
  if (c.x != BVH_NONE) bvhStack[bvhStackSize++] = c;
  if (b.x != BVH_NONE) bvhStack[bvhStackSize++] = b;
  return a.x != BVH_NONE ? a.y : bvhPop(base);
}

#endif
