#include "platform/nvidia_driver.h"

namespace warpscope {

const char* cuda_driver_file() {
#ifdef _WIN32
  return "nvcuda.dll";
#else
  return "libcuda.so.1";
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
