// What differs between systems in NVIDIA's driver.
#pragma once

#include <array>
#include <string_view>

namespace warpscope {

// The library that has CUDA's driver API, by the name that the system's loader looks for.
const char* cuda_driver_file();

struct NvrtcFiles {
  std::array<const char*, 2> libraries;  // of CUDA 12 and 13
  std::string_view builtins_prefix;
};
NvrtcFiles nvrtc_files();

}  // namespace warpscope
