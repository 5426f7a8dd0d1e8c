// Saves screenshots without holding up a frame.
#pragma once

#include <filesystem>
#include <future>
#include <string>

#include "gfx/image.h"
#include "ui/notices.h"

namespace warpscope {

class Screenshots {
 public:
  explicit Screenshots(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void request();
  // After each frame is drawn, with its framebuffer bound.
  void after_frame(Int2 size, Notices& notices);
  [[nodiscard]] bool is_busy() const { return frames_to_wait_ > 0 || saved_.valid(); }

 private:
  std::filesystem::path folder_;
  int frames_to_wait_ = 0;
  std::future<std::filesystem::path> saved_;
};

// Never overwrites. Returns the whole path.
std::filesystem::path save_screenshot(const std::filesystem::path& folder, const Image& image);

}  // namespace warpscope
