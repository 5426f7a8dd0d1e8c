// What every panel is handed.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "ui/picture_cache.h"
#include "ui/session.h"
#include "ui/theme.h"

namespace warpscope {

// Where each named control was drawn in this frame, in the window's units.
using Landmarks = std::map<std::string, Box, std::less<>>;

struct Context {
  Session& session;
  const Theme& theme;
  PictureCache& pictures;
  Landmarks landmarks;
  std::optional<Int2> hovered_pixel;
  bool is_moving = false;  // set by a panel that wants another frame at once

  [[nodiscard]] Scene& scene() const { return session.scene; }
  [[nodiscard]] const Colours& colours() const { return theme.colours(); }
  [[nodiscard]] float points(double length) const {
    return static_cast<float>(length) * theme.scale();
  }
  // The launch behind the picture on show; null before the first one.
  [[nodiscard]] const LaunchPlan* shown_plan() const {
    return session.result() ? &session.result()->request.plan : nullptr;
  }
  // The whole picture on show, with the scene's overlay. There must be one.
  [[nodiscard]] PictureView picture_view() const;
  // The selected pixel of the picture on show, or one near its middle.
  [[nodiscard]] Int2 selected_pixel() const;
  // Names the control that was drawn last.
  void mark(std::string_view name);
};

class Panel {
 public:
  virtual ~Panel() = default;
  // Fills the current ImGui window.
  virtual void draw(Context& ui) = 0;
};

}  // namespace warpscope
