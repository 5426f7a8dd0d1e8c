#include "gfx/interop_advice.h"

namespace warpscope {

Message interop_advice(OperatingSystem system) {
  if (system == OperatingSystem::wsl)
    return tr("This is normal in WSL2, which has no CUDA–OpenGL interop.");
  if (system == OperatingSystem::windows) {
    return tr(
        "On a laptop with two GPUs, choose High performance for Warpscope in the graphics settings "
        "of Windows.");
  }
  return tr(
      "On a laptop with two GPUs, try starting with __NV_PRIME_RENDER_OFFLOAD=1 "
      "__GLX_VENDOR_LIBRARY_NAME=nvidia.");
}

}  // namespace warpscope
