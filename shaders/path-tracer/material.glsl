// What a triangle is made of at one point: its material, its textures and its vertex colours.
// Offsets and flags are #defines from material-record.ts and vertex-rows.ts.

// Instances, materials, maps and punctual lights, each at the address of its first texel.
uniform usampler2D sceneTable;
// For each triangle, rows of one word a corner.
uniform usampler2D vertexRows;

vec4 tableAt(int address) {
  return bvhFloats(sceneTable, bvhRecord(uint(address), 1), 0);
}

uvec4 vertexRow(uvec2 hit, int row) {
  return bvhWords(vertexRows, bvhRecord(hit.y, ROW_COUNT), row);
}

// An instance has two texels: (first material, last group, -, -) and its colour.
int instanceOf(uvec2 hit) {
  return 2 * int(bvhInstance(hit));
}

int materialOf(uvec2 hit) {
  ivec2 materials = ivec2(tableAt(instanceOf(hit)).xy);
  #ifdef HAS_GROUPS
  materials.x += MATERIAL_TEXELS * min(int(vertexRow(hit, ROW_NORMAL).w), materials.y);
  #endif
  return materials.x;
}

int flagsOf(int material) {
  return int(tableAt(material + MATERIAL_TRAITS).x);
}

bool has(int flags, int flag) {
  return (flags & flag) != 0;
}

bool drawsSide(int flags, bool isFront) {
  return !has(flags, isFront ? FLAG_HIDES_FRONT : FLAG_HIDES_BACK);
}

#ifdef ROW_UV

// The GPU decodes the first of these before it filters. All layers have one size.
uniform sampler2DArray srgbLayers;
uniform sampler2DArray linearLayers;
uniform float layerSide;

// A map has three texels: two rows of its matrix, each with the wrap mode of that axis, and
// (layer, row of its coordinates, whether it is sRGB-encoded, -). Address 0 is no map.
int mapOf(int material, int slot) {
  return int(tableAt(material + MATERIAL_MAPS + slot / 4)[slot % 4]);
}

// The array textures use repeat wrapping. To avoid it, the other modes clamp half a texel from the
// edge.
float wrap(float coordinate, int mode) {
  if (mode == WRAP_REPEAT) return coordinate;
  if (mode == WRAP_MIRROR) coordinate = 1.0 - abs(mod(coordinate, 2.0) - 1.0);
  float margin = 0.5 / layerSide;
  return clamp(coordinate, margin, 1.0 - margin);
}

// Also gives the transformed coordinates of the three corners.
vec4 readMapAt(int map, uvec2 hit, vec3 barycentric, out vec3 u, out vec3 v) {
  vec4 toU = tableAt(map), toV = tableAt(map + 1), source = tableAt(map + 2);
  int row = int(source.y);
  mat3 corners = mat3(
    uintBitsToFloat(vertexRow(hit, row).xyz),
    uintBitsToFloat(vertexRow(hit, row + 1).xyz),
    vec3(1.0)
  );
  u = corners * toU.xyz;
  v = corners * toV.xyz;
  vec2 uv = vec2(wrap(dot(u, barycentric), int(toU.w)), wrap(dot(v, barycentric), int(toV.w)));
  vec3 place = vec3(uv, source.x);
  return source.z > 0.0 ? textureLod(srgbLayers, place, 0.0) : textureLod(linearLayers, place, 0.0);
}

vec4 readMap(int material, int slot, uvec2 hit, vec3 barycentric) {
  int map = mapOf(material, slot);
  vec3 u, v;
  return map == 0 ? vec4(1.0) : readMapAt(map, hit, barycentric, u, v);
}

#endif

vec4 cornerColor(uint redGreen, uint blueAlpha) {
  return vec4(unpackUnorm2x16(redGreen), unpackUnorm2x16(blueAlpha));
}

// The alpha holds the opacity.
vec4 baseColorAt(int material, uvec2 hit, vec3 barycentric) {
  vec4 color = tableAt(material + MATERIAL_COLOR);
  #ifdef HAS_INSTANCE_COLORS
  color *= tableAt(instanceOf(hit) + 1);
  #endif
  #ifdef ROW_COLOR
  if (has(flagsOf(material), FLAG_VERTEX_COLORS)) {
    uvec4 rg = vertexRow(hit, ROW_COLOR), ba = vertexRow(hit, ROW_COLOR + 1);
    mat3x4 corners =
      mat3x4(cornerColor(rg.x, ba.x), cornerColor(rg.y, ba.y), cornerColor(rg.z, ba.z));
    color *= corners * barycentric;
  }
  #endif
  #ifdef SLOT_MAP
  color *= readMap(material, SLOT_MAP, hit, barycentric);
  #endif
  return color;
}

// The share of rays that the surface stops.
float coverageAt(int material, uvec2 hit, vec3 barycentric) {
  #ifdef HAS_ALPHA
  int flags = flagsOf(material);
  if (has(flags, FLAG_MASK | FLAG_BLEND)) {
    float alpha = baseColorAt(material, hit, barycentric).a;
    #ifdef SLOT_ALPHA_MAP
    alpha *= readMap(material, SLOT_ALPHA_MAP, hit, barycentric).g;
    #endif
    if (alpha < tableAt(material + MATERIAL_EMISSION).w) return 0.0;
    if (has(flags, FLAG_BLEND)) return alpha;
  }
  #endif
  return 1.0;
}

float transmissionAt(int material, uvec2 hit, vec3 barycentric) {
  float transmission = tableAt(material + MATERIAL_VOLUME).w;
  #ifdef SLOT_TRANSMISSION_MAP
  transmission *= readMap(material, SLOT_TRANSMISSION_MAP, hit, barycentric).r;
  #endif
  return transmission;
}

float clearcoatAt(int material, uvec2 hit, vec3 barycentric) {
  float clearcoat = tableAt(material + MATERIAL_COAT).x;
  #ifdef SLOT_CLEARCOAT_MAP
  clearcoat *= readMap(material, SLOT_CLEARCOAT_MAP, hit, barycentric).r;
  #endif
  return clearcoat;
}

// The emission before any clear coat attenuates it.
vec3 emissionAt(int material, uvec2 hit, vec3 barycentric, bool isFront) {
  if (!drawsSide(flagsOf(material), isFront)) return vec3(0.0);
  vec3 emission = tableAt(material + MATERIAL_EMISSION).rgb;
  #ifdef SLOT_EMISSIVE_MAP
  emission *= readMap(material, SLOT_EMISSIVE_MAP, hit, barycentric).rgb;
  #endif
  return emission;
}

// The PDF over area with which light sampling picks a point of this material.
float emitterDensity(int material) {
  return tableAt(material + MATERIAL_TRAITS).z;
}
