// Holds the views, and draws the scene's.
#pragma once

#include "ui/views.h"

namespace warpscope {

class ViewHost {
 public:
  ViewHost();

  // Fills the current ImGui window.
  void draw(Context& ui);

  // With all that the screen already knows of it.
  [[nodiscard]] FigureData data_of(const Context& ui, Figure figure) const;

 private:
  void draw_view(Context& ui, const ViewEntry& entry, ViewPanel& view);

  std::unique_ptr<Panel> launch_line_;
  std::vector<std::unique_ptr<ViewPanel>> views_;
};

}  // namespace warpscope
