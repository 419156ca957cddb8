// A point's deviation is in uv.x. One that lies inside the backdrop takes the depth of a place nearer
// to the eye, so that a dent is not hidden. Four times its depth is enough up to 75° from the normal.
vec3 toEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-mvPosition.xyz);
vec4 lifted = projectionMatrix * vec4(mvPosition.xyz + 4.0 * max(-uv.x, 0.0) * toEye, 1.0);
if (gl_Position.z > -gl_Position.w) {
  float depth = lifted.w > 0.0 ? lifted.z / lifted.w : -1.0;
  gl_Position.z = max(depth, -0.9999) * gl_Position.w;
}
