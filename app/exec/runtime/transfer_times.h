// The modelled times of copies and fills.
#pragma once

#include "gpu/calibration.h"

namespace warpscope {

enum class CopyEnd { device, pinned, pageable };

double copy_milliseconds(const Calibration& speeds, CopyEnd to, CopyEnd from, double bytes);
double fill_milliseconds(const Calibration& speeds, double bytes);

}  // namespace warpscope
