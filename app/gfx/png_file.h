#pragma once

#include <filesystem>
#include <string>

#include "gfx/image.h"

namespace warpscope {

std::string encode_png(const Image& image);
void write_png(const std::filesystem::path& path, const Image& image);

}  // namespace warpscope
