#pragma once

#include <cuda_runtime_api.h>

#include "core/geometry.h"

namespace warpscope {

// Copies 32-bit texels from a linear buffer into a surface. On an H200 a kernel does this several
// times as fast as cudaMemcpy2DToArray.
void copy_to_surface(cudaSurfaceObject_t surface, const void* texels, Int2 size,
                     cudaStream_t stream);

}  // namespace warpscope
