#include "platform/operating_system.h"

#include <filesystem>

namespace warpscope {

OperatingSystem operating_system() {
#ifdef _WIN32
  return OperatingSystem::windows;
#elif defined(__APPLE__)
  return OperatingSystem::macos;
#else
  // WSL2 reaches every GPU through this device, also in a container.
  std::error_code ignored;
  return std::filesystem::exists("/dev/dxg", ignored) ? OperatingSystem::wsl
                                                      : OperatingSystem::native_linux;
#endif
}

}  // namespace warpscope
