// Draws the launch over the picture. Positions are in pixels of the image.
uniform int overlay;
uniform ivec2 block;
uniform ivec2 covered;
uniform ivec2 blocks_per_outline;
uniform vec2 footprint;    // of one pixel of the target
uniform float line_width;  // in pixels of the target
uniform vec3 block_colour;
uniform vec3 warp_colour;

const int overlay_none = 0;
const int overlay_blocks = 1;
const int overlay_warps = 2;

int warp_in_block(ivec2 pixel) {
  ivec2 thread = pixel % block;
  return (thread.y * block.x + thread.x) / 32;
}

// How much of this pixel of the target lies on a line of a lattice.
float on_lattice(vec2 at, vec2 period) {
  vec2 distance = abs(mod(at + period / 2.0, period) - period / 2.0) / footprint;
  vec2 cover = clamp(line_width / 2.0 + 0.5 - distance, 0.0, 1.0);
  return max(cover.x, cover.y);
}

// Every other warp is tinted. An outline that stands for a group of blocks shows the warps of one
// block, enlarged to fill it.
float warp_stripe(vec2 at) { return float(warp_in_block(ivec2(at) / blocks_per_outline) % 2); }

vec3 with_overlay(vec3 colour, vec2 at) {
  if (overlay == overlay_none || any(greaterThanEqual(ivec2(at), covered))) return colour;
  // The picture steps back to grey, so that no palette can be taken for a block or a warp.
  colour = vec3(dot(colour, vec3(0.3, 0.55, 0.15))) * vec3(0.72, 0.74, 0.8);
  if (overlay == overlay_warps) colour = mix(colour, warp_colour, 0.3 * warp_stripe(at));
  return mix(colour, block_colour, 0.7 * on_lattice(at, vec2(block * blocks_per_outline)));
}
