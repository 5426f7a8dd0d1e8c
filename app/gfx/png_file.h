#pragma once

#include <filesystem>
#include <string>

#include "core/scene.h"
#include "gfx/image.h"

namespace warpscope {

std::string encode_png(const Image& image);

// The file carries the scene, and opens as that.
void write_png(const std::filesystem::path& path, const Image& image, const Scene& scene);

}  // namespace warpscope
