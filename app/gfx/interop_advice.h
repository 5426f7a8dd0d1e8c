#pragma once

#include "base/message.h"
#include "platform/operating_system.h"

namespace warpscope {

// What the user can do when CUDA–OpenGL interop has failed.
Message interop_advice(OperatingSystem system);

}  // namespace warpscope
