#include "platform/nvidia_driver.h"

namespace warpscope {

const char* cuda_driver_file() {
#ifdef _WIN32
  return "nvcuda.dll";
#else
  return "libcuda.so.1";
#endif
}

}  // namespace warpscope
