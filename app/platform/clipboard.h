#pragma once

#include <string_view>

namespace warpscope {

// GLFW's clipboard holds only text. Throws an Error that says what to do.
void copy_png_to_clipboard(std::string_view png);

}  // namespace warpscope
