// Light from infinitely far away, sampled in proportion to its brightness.

uniform sampler2D environmentMap;
// A sampling grid over the map, row by row. Each cell holds its CDF interval within its row, and
// its PDF over the map. The CDF intervals of the rows follow the cells.
uniform usampler2D environmentCells;
uniform ivec2 environmentGrid;
// From the map's directions to the scene's.
uniform mat3 environmentRotation;
uniform float environmentIntensity;

vec3 environmentAt(vec2 uv) {
  return environmentIntensity * textureLod(environmentMap, uv, 0.0).rgb;
}

// Converts a PDF over the map to one over solid angle. The map is stretched toward its poles.
float perSteradian(float densityOverMap, vec3 direction) {
  return densityOverMap / (2.0 * PI * PI * max(length(direction.xz), 1.0 - BELOW_ONE));
}

// Also gives the density with which sampleEnvironment picks this direction.
vec3 environmentToward(vec3 direction, out float density) {
  vec3 inMap = direction * environmentRotation;
  vec2 uv = equirectUv(inMap);
  ivec2 cell = clamp(ivec2(uv * vec2(environmentGrid)), ivec2(0), environmentGrid - 1);
  ivec2 record = bvhRecord(uint(cell.y * environmentGrid.x + cell.x), 1);
  density = perSteradian(bvhFloats(environmentCells, record, 0).z, inMap);
  return environmentAt(uv);
}

vec3 sampleEnvironment(vec2 random, out vec3 direction, out float density) {
  uvec2 grid = uvec2(environmentGrid);
  uvec2 cell;
  sampleCdf(environmentCells, grid.x * grid.y, grid.y, random.y, cell.y);
  uvec4 record = sampleCdf(environmentCells, cell.y * grid.x, grid.x, random.x, cell.x);
  vec2 uv = (vec2(cell) + random) / vec2(grid);
  vec3 inMap = normalize(equirectDirection(uv));
  direction = environmentRotation * inMap;
  density = perSteradian(uintBitsToFloat(record.z), inMap);
  return environmentAt(uv);
}
