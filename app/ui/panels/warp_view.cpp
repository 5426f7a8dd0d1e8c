#include <cmath>

#include "core/format.h"
#include "ui/diagrams/launch_figures.h"
#include "ui/diagrams/warp_diagram.h"
#include "ui/panels/panels.h"
#include "ui/screen_canvas.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

class WarpView final : public Panel {
 public:
  void draw(Context& ui) override {
    const LaunchPlan* plan = ui.shown_plan();
    if (plan == nullptr) return;
    const std::optional<ThreadPlace> place = thread_of_pixel(*plan, ui.selected_pixel());
    if (!place) {
      paragraph(ui, why_no_thread(*plan), {ui.colours().warning, text_size::title});
      return;
    }
    const Int2 first_pixel = pixel_of_thread(*plan, *place, place->warp() * warp_size);
    if (!walk_ || plan_ != *plan || first_pixel_ != first_pixel) {
      walk_.emplace(*plan, *place);
      plan_ = *plan;
      first_pixel_ = first_pixel;
    }
    const int tick = draw_toolbar(ui, *place);

    ScreenCanvas canvas(ui, "Warp");
    const std::vector<Box> columns =
        draw_warp_walk(canvas, canvas.area(), *plan, *walk_, tick, place->lane());
    canvas.mark(fmt::format("Active mask/{:08x}", walk_->at(tick).active_mask), canvas.area());
    for (std::size_t lane = 0; lane < walk_->lanes().size(); ++lane) {
      const WarpWalk::Lane& under = walk_->lanes()[lane];
      if (!canvas.hovers(columns[lane]) || !under.is_inside_image) continue;
      explain(fmt::format("Lane {}: pixel ({}, {}), {}.", lane, under.pixel.x, under.pixel.y,
                          format_plural(under.count, "step")));
      if (canvas.was_clicked()) ui.scene().look.pixel = under.pixel;
    }
  }

 private:
  // Returns the step to show.
  int draw_toolbar(Context& ui, const ThreadPlace& place) {
    const int length = walk_->length();
    const auto tick = [&] { return static_cast<int>(std::lround(position_ * length)); };
    ImGui::AlignTextToFramePadding();
    text(ui, fmt::format("Warp {} of block ({}, {})", place.warp(), place.block.x, place.block.y),
         {ui.colours().warp, text_size::body, Font::bold});
    explain("Pick another in the Picture or Mapping view, or with the arrow keys.");
    for (const auto& [name, steps] : {std::pair{"−1", -1}, {"+1", 1}}) {
      ImGui::SameLine();
      if (button(ui, name) && length > 0)
        position_ = std::clamp(tick() + steps, 0, length) / (1.0 * length);
    }
    ImGui::SameLine();
    transport(ui, position_, is_playing_, std::clamp(length / 6.0, 2.0, 20.0),
              fmt::format("step {} of {}", format_count(tick()), format_count(length)));
    ImGui::SameLine();
    source_badge(ui, Source::counted);
    return tick();
  }

  std::optional<WarpWalk> walk_;
  LaunchPlan plan_;
  Int2 first_pixel_;
  double position_ = 0.4;
  bool is_playing_ = false;
};

}  // namespace

std::unique_ptr<Panel> make_warp_view() { return std::make_unique<WarpView>(); }

}  // namespace warpscope
