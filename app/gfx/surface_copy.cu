// The kernel that packs a frame into a surface of its size. cuda_interop.cpp launches it.
#include "gfx/texel.h"

extern "C" __global__ void write_surface(cudaSurfaceObject_t surface, const std::uint32_t* counts,
                                         const float* norms, int width, int height) {
  const auto x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const auto y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (x >= width || y >= height) return;
  const int offset = y * width + x;
  const std::uint32_t norm_bits = norms == nullptr ? 0 : __float_as_uint(norms[offset]);
  surf2Dwrite(warpscope::pack_texel(counts[offset], norm_bits), surface, 4 * x, y);
}
