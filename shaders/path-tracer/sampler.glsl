// Low-discrepancy numbers: the first two dimensions of Sobol's sequence, shuffled and scrambled
// anew for each pixel and each use. Burley, "Practical Hash-based Owen Scrambling" (2020).

const float PI = 3.14159265;
const float BELOW_ONE = 0.99999994;
// A compiler with fast math may multiply in any order, and gives no meaning to an overflow. Two
// factors that are clamped to this have a finite product, even with a constant folded into one.
const float LARGEST_FACTOR = 1.0e18;

// How many samples each pixel has had so far.
uniform uint sampleIndex;

// What a pair of numbers is for. Each bounce has its own set.
const uint USE_PIXEL = 0u;
const uint USE_LENS = 1u;
const uint USE_LIGHT = 2u;
const uint USE_DIRECTION = 3u;
const uint USE_CHOICES = 4u;
const uint USE_ROULETTE = 5u;
const uint USE_MASKING = 6u;
const uint USE_RESCATTER = 7u;
// This must be the last, because an offset is added to it for each surface that a ray crosses.
const uint USE_COVERAGE = 8u;

uint reversedIndex;
uint bounceSeed;

// Wellons's lowbias32.
uint hash(uint x) {
  x = (x ^ x >> 16) * 0x7feb352du;
  x = (x ^ x >> 15) * 0x846ca68bu;
  return x ^ x >> 16;
}

uint reverseBits(uint x) {
  x = (x & 0x55555555u) << 1 | x >> 1 & 0x55555555u;
  x = (x & 0x33333333u) << 2 | x >> 2 & 0x33333333u;
  x = (x & 0x0f0f0f0fu) << 4 | x >> 4 & 0x0f0f0f0fu;
  x = (x & 0x00ff00ffu) << 8 | x >> 8 & 0x00ff00ffu;
  return x << 16 | x >> 16;
}

// Owen-scrambles a number that is given with its bits reversed. In the permutation of Laine and
// Karras, each bit depends only on those below it.
uint scrambleReversed(uint x, uint seed) {
  x += seed;
  x ^= x * 0x6c50b47cu;
  x ^= x * 0xb82f1e52u;
  x ^= x * 0xc7afe638u;
  x ^= x * 0x8d22f6e6u;
  return reverseBits(x);
}

// Sobol's second dimension, with its bits reversed. Its matrix is Pascal's triangle modulo 2.
uint secondDimension(uint index) {
  index ^= index >> 1 & 0x55555555u;
  index ^= index >> 2 & 0x33333333u;
  index ^= index >> 4 & 0x0f0f0f0fu;
  index ^= index >> 8 & 0x00ff00ffu;
  return index ^ index >> 16;
}

void startBounce(int bounce) {
  uvec2 pixel = uvec2(gl_FragCoord.xy);
  reversedIndex = reverseBits(sampleIndex);
  bounceSeed = hash(hash(pixel.x | pixel.y << 16) + uint(bounce));
}

// A point of [0, 1)².
vec2 randomPair(uint use) {
  uint seed = hash(bounceSeed + use);
  uint index = scrambleReversed(reversedIndex, seed);
  uint x = scrambleReversed(index, seed * 0x9e3779b1u);
  uint y = scrambleReversed(secondDimension(index), seed * 0x85ebca6bu);
  return vec2(ivec2(x >> 8, y >> 8)) / 16777216.0;
}

vec2 onCircle(float turns) {
  // Sines are most accurate between -π and π.
  float angle = 2.0 * PI * (turns - 0.5);
  return vec2(cos(angle), sin(angle));
}

vec2 sampleDisc(vec2 random) {
  return sqrt(random.x) * onCircle(random.y);
}

// With a density of cosine / π about the z axis.
vec3 sampleCosineHemisphere(vec2 random) {
  return vec3(sampleDisc(random), sqrt(1.0 - random.x));
}

// Picks one of `count` records by binary search of their CDF intervals, which are their first two
// words. It rescales `random` to its place within that interval, for reuse.
uvec4 sampleCdf(usampler2D records, uint first, uint count, inout float random, out uint index) {
  index = 0u;
  uint end = count;
  while (index + 1u < end) {
    uint middle = (index + end) >> 1;
    if (bvhFloats(records, bvhRecord(first + middle, 1), 0).x <= random) index = middle;
    else end = middle;
  }
  uvec4 record = bvhWords(records, bvhRecord(first + index, 1), 0);
  vec2 interval = uintBitsToFloat(record.xy);
  random = min((random - interval.x) / (interval.y - interval.x), BELOW_ONE);
  return record;
}
