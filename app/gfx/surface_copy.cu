#include "cuda/check.h"
#include "gfx/surface_copy.h"

namespace warpscope {
namespace {

__global__ void write_surface(cudaSurfaceObject_t surface, const unsigned* texels, int width,
                              int height) {
  const auto x = static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  const auto y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (x < width && y < height) surf2Dwrite(texels[y * width + x], surface, 4 * x, y);
}

}  // namespace

void copy_to_surface(cudaSurfaceObject_t surface, const void* texels, Int2 size,
                     cudaStream_t stream) {
  constexpr Int2 block{32, 8};
  const Int2 grid = divide_up(size, block);
  write_surface<<<dim3(grid.x, grid.y), dim3(block.x, block.y), 0, stream>>>(
      surface, static_cast<const unsigned*>(texels), size.x, size.y);
  cuda::check(cudaGetLastError(), "copying into the texture");
}

}  // namespace warpscope
