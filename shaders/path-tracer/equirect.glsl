// three.js's equirectangular mapping, whose poles are on the y axis.

const vec2 EQUIRECT_ANGLES = vec2(6.28318531, 3.14159265);

vec2 equirectUv(vec3 direction) {
  vec2 around = direction.xz == vec2(0.0) ? vec2(1.0, 0.0) : direction.xz;
  vec2 angles = vec2(atan(around.y, around.x), atan(direction.y, length(direction.xz)));
  return angles / EQUIRECT_ANGLES + 0.5;
}

vec3 equirectDirection(vec2 uv) {
  vec2 angles = (uv - 0.5) * EQUIRECT_ANGLES;
  return vec3(cos(angles.x) * cos(angles.y), sin(angles.y), sin(angles.x) * cos(angles.y));
}
