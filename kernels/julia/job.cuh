// The one argument of every Julia kernel. Fields are only ever added
// at the end, so a kernel written today keeps working.
#pragma once

// What the counts hold before a launch. A pixel that still holds it
// afterwards was reached by no thread.
constexpr unsigned unwritten = 0xffffffffU;

// For multi_pixel.cuh, and for the host that sizes its grid.
constexpr unsigned pixels_per_thread = 4;

// Real is float or double.
template <class Real>
struct JuliaJob {
  Real c_re, c_im;
  Real center_x, center_y;
  Real pixel_size;
  Real escape_limit;  // the largest |z|^2 that is still inside
  unsigned width, height;
  unsigned iterations;

  // When |c| is close to 2, rounding can bring an escaped orbit
  // back, so no escape test may be skipped.
  bool test_every_step;

  // A GPU that drives a display stops any launch that runs too long,
  // so a long one is sent in parts. Each part is told where it lies
  // in the whole grid. Unsplit, these are 0 and gridDim.
  unsigned first_block_x, first_block_y;
  unsigned grid_x, grid_y;

  unsigned* counts;     // width * height of them, row by row
  float* escape_norms;  // for smooth colour; may be null

  // For kernels that share out the pixels as they run: a counter that
  // starts at 0, and the rows that this part of the launch covers.
  unsigned* next_batch;
  unsigned first_row, end_row;
};
