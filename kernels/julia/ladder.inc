// The Julia kernels, from naive to fastest. Each is in the file of its name, with _ for -.
//
// RUNG(name, function, its loop for the grid-stride switch, template arguments, mapping, idea)
RUNG("block-per-pixel", julia_block_per_pixel, simple_loop, PLAIN, block_per_pixel, "One thread a block: 31 of a warp's 32 lanes stay empty.")
RUNG("simple", julia_simple, simple_loop, PLAIN, thread_per_pixel, "One thread a pixel fills the warps.")
RUNG("pragma-unroll", julia_pragma_unroll, pragma_unroll_loop, UNROLLED, thread_per_pixel, "Unrolling alone: fewer jumps, but every step is still tested.")
RUNG("unrolled", julia_unrolled, unrolled_loop, UNROLLED, thread_per_pixel, "One escape test a stretch, and the last stretch replayed.")
