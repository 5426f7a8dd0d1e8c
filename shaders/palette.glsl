// From a count to a colour. Every palette runs steadily from one end of the lightness scale to
// the other, so none relies on telling hues apart.
uniform int palette;
uniform int iterations;

vec3 rgb(int hex) { return vec3((ivec3(hex) >> ivec3(16, 8, 0)) & 255) / 255.0; }

vec3 gradient(float t, int a, int b, int c, int d, int e, int f) {
  t *= 5.0;
  vec3 colour = mix(rgb(a), rgb(b), clamp(t, 0.0, 1.0));
  colour = mix(colour, rgb(c), clamp(t - 1.0, 0.0, 1.0));
  colour = mix(colour, rgb(d), clamp(t - 2.0, 0.0, 1.0));
  colour = mix(colour, rgb(e), clamp(t - 3.0, 0.0, 1.0));
  return mix(colour, rgb(f), clamp(t - 4.0, 0.0, 1.0));
}

vec3 palette_colour(float t) {
  if (palette == 0) return gradient(t, 0x070a1c, 0x1b2a6b, 0x7a3a8c, 0xe8633a, 0xffc15e, 0xfffbe8);
  if (palette == 1) return gradient(t, 0x030b17, 0x0a2f5c, 0x0f6e96, 0x2fb5b0, 0xb4ecc4, 0xfffef0);
  if (palette == 2) return gradient(t, 0x0d0618, 0x35156b, 0x8a2aa0, 0xdd5fa6, 0xffb6b0, 0xfff8f0);
  if (palette == 3) return gradient(t, 0xffffff, 0xd5e4f2, 0x7fb0d8, 0x3670b0, 0x1a3470, 0x0a0f2a);
  return vec3(t);
}

vec3 interior_colour() { return palette == 3 ? rgb(0x0a0f2a) : palette_colour(0.0) * 0.5; }

// Orbits spread over orders of magnitude, so the scale is logarithmic. It does not depend on the
// iteration limit: raising that only fills in the interior. Past its end the palette turns back.
float shade(float steps) {
  float t = log2(1.0 + steps / 3.0) / 7.2;
  t *= 0.6 + 0.4 * t;
  float turns = max(t - 1.0, 0.0) * 2.2;
  return t < 1.0 ? t : 1.0 - 0.85 * (1.0 - abs(1.0 - mod(turns, 2.0)));
}
