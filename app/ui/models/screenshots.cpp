#include "ui/models/screenshots.h"

#include "draw/png_file.h"
#include "gfx/gl_objects.h"
#include "platform/paths.h"

namespace warpscope {

std::filesystem::path save_screenshot(const std::filesystem::path& folder, const Image& image,
                                      const Scene& scene) {
  const std::filesystem::path path = unused_path(folder / "warpscope-screenshot.png");
  write_png(path, image, scene);
  return normal_path(absolute_path(path));
}

void Screenshots::after_frame(Int2 size, const std::filesystem::path& folder, const Scene& scene,
                              Notices& notices) {
  if (saved_.valid()) {
    if (saved_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    notices.attempt<std::exception>([&] { notices.post(tr("Saved {}", path_text(saved_.get()))); });
  }
  if (frames_to_wait_ == 0) return;
  if (--frames_to_wait_ > 0) return notices.clear();
  saved_ =
      std::async(std::launch::async, save_screenshot, folder, gl::read_framebuffer(size), scene);
}

}  // namespace warpscope
