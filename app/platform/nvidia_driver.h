// What differs between systems in NVIDIA's driver.
#pragma once

namespace warpscope {

// The library that has CUDA's driver API, by the name that the system's loader looks for.
const char* cuda_driver_file();

}  // namespace warpscope
