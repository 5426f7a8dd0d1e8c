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

NvrtcFiles nvrtc_files() {
#ifdef _WIN32
  return {{"nvrtc64_120_0.dll", "nvrtc64_130_0.dll"}, "nvrtc-builtins64_"};
#else
  return {{"libnvrtc.so.12", "libnvrtc.so.13"}, "libnvrtc-builtins.so."};
#endif
}

}  // namespace warpscope
