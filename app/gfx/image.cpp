#include "gfx/image.h"

#include <glad/glad.h>

namespace warpscope {

void Image::paste(const Image& part, Int2 origin) {
  for (int y = 0; y < part.size.y; ++y) {
    std::copy(part.at({0, y}), part.at({part.size.x, y}), at({origin.x, origin.y + y}));
  }
}

Image read_framebuffer(Int2 size, Alpha alpha) {
  Image image(size);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
  for (int y = 0; y < size.y / 2; ++y) {
    std::swap_ranges(image.at({0, y}), image.at({size.x, y}), image.at({0, size.y - 1 - y}));
  }
  if (alpha == Alpha::kept) return image;
  for (std::size_t at = 3; at < image.rgba.size(); at += 4) image.rgba[at] = 255;
  return image;
}

}  // namespace warpscope
