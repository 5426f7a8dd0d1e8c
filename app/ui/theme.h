// Colours, fonts and the one scale factor of the interface.
#pragma once

#include <imgui.h>

#include "ui/canvas.h"
#include "ui/colours.h"

namespace warpscope {

inline ImU32 packed(Colour colour) {
  return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha);
}
inline ImVec4 unpacked(Colour colour) { return ImGui::ColorConvertU32ToFloat4(packed(colour)); }

class Theme {
 public:
  // Loads the fonts into the current ImGui context.
  Theme();

  // Before each frame. Sizes grow with the window, so a projector or a HiDPI screen needs no
  // other scaling.
  void apply(ThemeChoice choice, ImVec2 window_size, float zoom);

  [[nodiscard]] const Colours& colours() const { return colours_; }
  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] ImFont* font(Font which) const;

 private:
  ImFont* regular_;
  ImFont* bold_;
  ImFont* mono_;
  Colours colours_ = colours_of(ThemeChoice::dark);
  float scale_ = 1;
};

}  // namespace warpscope
