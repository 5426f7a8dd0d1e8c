// Include this before Highway, which compiles a file once for each instruction set.
#pragma once

// These sets have no fixed vector size, or would add nothing but build time. The last term is all
// the sets that are newer than AVX-512.
#define HWY_DISABLED_TARGETS \
  (HWY_ALL_SVE | HWY_RVV | HWY_NEON_BF16 | HWY_SSSE3 | HWY_SSE4 | (HWY_AVX3 - 1))
