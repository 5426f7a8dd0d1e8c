#include "platform/nvidia_driver.h"

namespace warpscope {

const char* cuda_driver_file() {
#ifdef _WIN32
  return "nvcuda.dll";
#else
  return "libcuda.so.1";
#endif
}

const char* oldest_cuda_12_driver() {
#ifdef _WIN32
  return "528.33";
#else
  return "525.60.13";
#endif
}

}  // namespace warpscope
