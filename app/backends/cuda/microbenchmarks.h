#pragma once

#include "exec/cuda/driver_device.h"

namespace warpscope {

// Measures a Calibration, as GpuSpec keeps it. It needs at most 512 MiB of the GPU's memory, and
// every launch is far too short for a display's watchdog.
std::map<std::string, double> run_microbenchmarks(cuda::DriverDevice& device);

}  // namespace warpscope
