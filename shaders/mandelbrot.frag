// The map on which c is picked. It follows palette.glsl, and is no part of any timing.
uniform vec2 corner;
uniform float pixel_size;

out vec4 fragment;

vec3 colour_of(vec2 c) {
  vec2 z = vec2(0.0);
  for (int count = 0; count < 60; ++count) {
    z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
    float norm = dot(z, z);
    if (norm > 256.0) return palette_colour(shade(2.5 * max(float(count) + 3.0 - log2(log2(norm)), 0.0)));
  }
  return interior_colour();
}

void main() {
  vec3 sum = vec3(0.0);
  for (int tap = 0; tap < 4; ++tap) {
    sum += colour_of(corner + (gl_FragCoord.xy + vec2(tap % 2, tap / 2) / 2.0 - 0.25) * pixel_size);
  }
  fragment = vec4(sum / 4.0, 1.0);
}
