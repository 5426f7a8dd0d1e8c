// What differs between systems in NVIDIA's driver.
#pragma once

#include <array>
#include <string_view>

namespace warpscope {

// The library that has CUDA's driver API, by the name that the system's loader looks for.
const char* cuda_driver_file();

// The number of the oldest driver that runs any program built with CUDA 12.
const char* oldest_cuda_12_driver();

struct NvrtcFiles {
  std::array<const char*, 2> libraries;  // of CUDA 12 and 13
  std::string_view builtins_prefix;
};
NvrtcFiles nvrtc_files();

}  // namespace warpscope
