// Explains the pixel under the cursor, or else the selected one.
#include "core/format.h"
#include "kernels/julia/job.cuh"
#include "ui/diagrams/picture_marks.h"
#include "ui/glossary.h"
#include "ui/panels/panels.h"
#include "ui/screen_canvas.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

std::string pair_text(Int2 value) { return fmt::format("({}, {})", value.x, value.y); }

void draw_loupe(Context& ui, const LaunchPlan& plan, Int2 pixel) {
  ScreenCanvas canvas(ui, "Loupe", {0, 130});
  const Box box = canvas.area();
  Look look = ui.scene().look;
  look.overlay = Overlay::warps;
  // Shows the whole block where that leaves its threads large enough to see.
  const double whole_block = 0.86 * std::min(box.width / plan.block.x, box.height / plan.block.y);
  const double scale = std::clamp(whole_block, 4.0, 16.0);
  const auto middle = [&](int at, int block, double room) {
    return block * scale <= room ? at - at % block + block / 2.0 : at + 0.5;
  };
  const PlacedPicture placed = place_magnified(
      box, plan, look,
      {middle(pixel.x, plan.block.x, box.width), middle(pixel.y, plan.block.y, box.height)}, scale);
  canvas.fill(box, ui.colours().background);
  canvas.picture(box, placed.view);
  mark_thread(canvas, placed, pixel);
  if (canvas.was_clicked()) ui.scene().look.pixel = placed.pixel_at(canvas.mouse());
}

void describe_thread(Context& ui, const LaunchPlan& plan, Int2 pixel) {
  const Colours& colours = ui.colours();
  const std::optional<ThreadPlace> place = thread_of_pixel(plan, pixel);
  if (!place) {
    paragraph(ui, "No thread reaches this pixel: the grid ends before it.", {colours.warning});
    return;
  }
  fact(ui, "blockIdx", colours.block, pair_text(place->block), glossary::block);
  fact(ui, "threadIdx", colours.lane, pair_text(place->thread), glossary::thread);
  fact(ui, "Warp, lane", colours.warp, fmt::format("{}, {}", place->warp(), place->lane()),
       fmt::format("{}\n\n{}", glossary::warp, glossary::lane));
  const std::vector<std::uint32_t> count = ui.session.read_counts({pixel, {1, 1}});
  fact(ui, "Steps", colours.muted,
       count.empty() || count[0] == unwritten ? "unknown" : format_count(count[0]),
       glossary::count);
}

void counted_heading(Context& ui, std::string_view words) {
  heading(ui, words);
  same_line_at_right(badge_width(ui, Source::counted));
  source_badge(ui, Source::counted);
}

void describe_launch(Context& ui, const LaunchPlan& plan) {
  const Colours& colours = ui.colours();
  counted_heading(ui, "Whole launch");
  fact(ui, "Blocks", colours.muted, format_count(plan.grid.area()), glossary::grid);
  fact(ui, "Threads", colours.muted, format_count(plan.grid.area() * plan.threads_per_block()),
       glossary::thread);
}

class Inspector final : public Panel {
 public:
  void draw(Context& ui) override {
    const LaunchPlan* plan = ui.shown_plan();
    if (plan == nullptr) return;
    const Int2 pixel = ui.hovered_pixel.value_or(ui.selected_pixel());
    counted_heading(ui, "Pixel " + pair_text(pixel));
    draw_loupe(ui, *plan, pixel);
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, ui.points(4));
    describe_thread(ui, *plan, pixel);
    ImGui::Separator();
    describe_launch(ui, *plan);
    ImGui::PopStyleVar();
  }
};

}  // namespace

std::unique_ptr<Panel> make_inspector() { return std::make_unique<Inspector>(); }

}  // namespace warpscope
