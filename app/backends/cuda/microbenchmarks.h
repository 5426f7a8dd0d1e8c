#pragma once

#include "exec/cuda/driver_device.h"
#include "gpu/calibration.h"

namespace warpscope {

// `module` has the kernels of device_code/microbenchmarks.cu. It uses at most half of the free
// memory, and each launch takes a few milliseconds at most, so a display's watchdog stays quiet.
Calibration run_microbenchmarks(cuda::DriverDevice& device, ModuleId module);

}  // namespace warpscope
