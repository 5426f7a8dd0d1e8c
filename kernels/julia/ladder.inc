// The Julia kernels, from naive to fastest. A kernel named a-b is in the file a_b.cuh.
//
// RUNG(name, function, loop, template arguments, mapping, idea) is a kernel whose threads each have
// fixed pixels. `loop` is what the grid-stride kernel calls in its place. QUEUE_RUNG(name, function,
// whether it skips steps, idea) is a kernel whose warps take their pixels from a queue.
RUNG("block-per-pixel", julia_block_per_pixel, simple_loop, PLAIN, block_per_pixel, "With one thread per block, 31 of a warp's 32 lanes are empty.")
RUNG("simple", julia_simple, simple_loop, PLAIN, thread_per_pixel, "One thread per pixel, in larger blocks, fills the warps.")
RUNG("pragma-unroll", julia_pragma_unroll, pragma_unroll_loop, UNROLLED, thread_per_pixel, "Unrolling alone gains little, because every step still checks for escape.")
RUNG("unrolled", julia_unrolled, unrolled_loop, UNROLLED, thread_per_pixel, "Checks for escape once per group of steps, and repeats the last group.")
RUNG("bisect", julia_bisect, bisect_loop, UNROLLED, thread_per_pixel, "Finds the exact escape step by bisection, which needs fewer checks.")
RUNG("multi-pixel", julia_multi_pixel, bisect_loop, UNROLLED, several_per_thread, "Each thread computes four pixels: fewer blocks, but the last ones end later.")
QUEUE_RUNG("persistent", julia_persistent, false, "Warps take tiles from a queue. Blocks no longer wait, but lanes still do.")
QUEUE_RUNG("refill", julia_refill, false, "Idle lanes take new pixels, which removes the divergence.")
QUEUE_RUNG("fastest", julia_fastest, true, "Handles quick pixels cheaply, stops orbits that repeat, and mirrors a centred image.")
