// Which system this is, for advice that differs between them.
#pragma once

namespace warpscope {

enum class OperatingSystem { native_linux, wsl, windows, macos };

OperatingSystem operating_system();

}  // namespace warpscope
