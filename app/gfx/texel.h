// A pixel's count and escape norm in 32 bits. shaders/picture.frag unpacks them.
#pragma once

#include <cstdint>

#ifdef __CUDACC__
#define WARPSCOPE_HOST_DEVICE __host__ __device__
#else
#define WARPSCOPE_HOST_DEVICE
#endif

namespace warpscope {

// Using one texture for both values halves the memory and the upload time. The count is exact.
// The norm keeps its exponent and four more bits, and the shader only needs its logarithm.
constexpr int count_bits = 20;
constexpr std::uint32_t count_mask = (1U << count_bits) - 1;  // as a count, it means unwritten

WARPSCOPE_HOST_DEVICE inline std::uint32_t pack_texel(std::uint32_t count,
                                                      std::uint32_t norm_bits) {
  return (norm_bits << 1 & ~count_mask) | (count & count_mask);
}

}  // namespace warpscope
