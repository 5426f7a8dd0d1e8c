// Brings frames into GL textures, by the best path that works.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>

#include "core/enum_names.h"
#include "gfx/interop.h"

namespace warpscope {

enum class DisplayPath { interop, host_copy, cpu };
constexpr std::array<std::string_view, 3> names_of(DisplayPath) {
  return {"interop", "host-copy", "cpu"};
}

struct Transfer {
  DisplayPath path = DisplayPath::cpu;
  std::string why_not_interop;  // set on the host-copy path
  double milliseconds = 0;
};

// A sentence or two on what computes the picture, how it reaches the screen, and why.
std::string describe_path(const Transfer& transfer, const std::string& device,
                          const std::string& why_not_cuda);

class FrameTextures {
 public:
  explicit FrameTextures(std::unique_ptr<Interop> interop) : interop_(std::move(interop)) {}

  // If the new size does not fit, this throws and the earlier picture stays.
  Transfer show(const Frame& frame, bool prefer_host_copy);
  // Holds only a part of the frame, for images that are larger than any texture.
  void show_region(const Frame& frame, Region region);

  [[nodiscard]] Interop& interop() const { return *interop_; }
  // Empty unless interop with this device was tried and failed.
  [[nodiscard]] std::string interop_failure(int device) const {
    return interop_failures_.contains(device) ? interop_failures_.at(device) : "";
  }
  [[nodiscard]] const gl::Texture& counts() const { return counts_; }
  [[nodiscard]] const gl::Texture& escape_norms() const { return escape_norms_; }
  [[nodiscard]] bool has_escape_norms() const { return has_escape_norms_; }
  // Changes whenever the textures do.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  void prepare(const Frame& frame, Int2 size);
  void copy_on_device(const Frame& frame);
  void copy_through_host(const Frame& frame, Region from, Int2 to);

  std::unique_ptr<Interop> interop_;
  gl::Texture counts_;
  gl::Texture escape_norms_;
  // After the textures, so that it unregisters them before they are deleted.
  std::unique_ptr<SharedTextures> shared_;
  int shared_device_ = 0;
  std::map<int, std::string> interop_failures_;
  bool has_escape_norms_ = false;
  std::uint64_t revision_ = 0;
};

}  // namespace warpscope
