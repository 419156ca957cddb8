// Linear and sRGB-encoded colour.

// The brightest that a half-float target can hold.
const float LARGEST_HALF = 65504.0;

float luminance(vec3 color) {
  return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec3 decodeSrgb(vec3 encoded) {
  vec3 curved = pow((encoded + 0.055) / 1.055, vec3(2.4));
  return mix(curved, encoded / 12.92, lessThanEqual(encoded, vec3(0.04045)));
}

vec3 encodeSrgb(vec3 color) {
  vec3 curved = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
  return mix(curved, color * 12.92, lessThanEqual(color, vec3(0.0031308)));
}
