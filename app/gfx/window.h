#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/error.h"
#include "base/geometry.h"
#include "gfx/monitors.h"

struct GLFWwindow;

namespace warpscope {

class NoDisplay : public Error {
 public:
  using Error::Error;
};

// A window with an OpenGL context of its own, which is current on this thread once it is made.
class Window {
 public:
  struct Options {
    std::optional<Int2> size;  // most of the monitor, if empty
    bool visible = true;
  };

  // Throws NoDisplay if there is no desktop to open it on.
  explicit Window(const Options& options);
  // A second window, which must not outlive the first. It fills the monitor, if there is one.
  Window(const std::string& title, const std::optional<Monitor>& monitor);

  [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }

  void fill_monitor(const Monitor& monitor);
  void leave_full_screen();

  // In full screen, this is the place that the window will return to.
  [[nodiscard]] Region windowed_place() const;
  // The size of that place as Options takes it, which on Windows is its size at a scale of 100%.
  [[nodiscard]] Int2 unscaled_size() const;

  // At least 1×1, even when minimised.
  [[nodiscard]] Int2 framebuffer_size() const;

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();
  };

  std::optional<Library> library_;  // only the first window has it
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  std::optional<Region> before_full_screen_;
};

}  // namespace warpscope
