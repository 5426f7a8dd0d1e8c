#include <cmath>

#include "core/format.h"
#include "ui/diagrams/overlay_legend.h"
#include "ui/diagrams/picture_marks.h"
#include "ui/glossary.h"
#include "ui/panels/panels.h"
#include "ui/screen_canvas.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

std::vector<Choice> overlay_choices() {
  return {{"None"},
          {"Blocks", "Outlines the pixels that each block computes."},
          {"Warps", "Tints every other warp of each block."},
          {"Work", "The steps that each thread takes."},
          {"Lanes", std::string(glossary::lane_efficiency)},
          {"SM", "Which SM each block ran on."}};
}

void draw_toolbar(Context& ui) {
  Scene& scene = ui.scene();
  ImGui::AlignTextToFramePadding();
  text(ui, "Overlay", {ui.colours().muted});
  ImGui::SameLine();
  segments(ui, "Overlay", scene.look.overlay, overlay_choices());
  ImGui::SameLine();
  checkbox(ui, "Magnifier", scene.look.magnifier, "Shows single threads, with their lanes. Key M.");
  same_line_at_right(ImGui::CalcTextSize("Reset view").x + 2 * ImGui::GetStyle().FramePadding.x);
  if (button(ui, "Reset view")) {
    scene.picture.center = {};
    scene.picture.span = Picture().span;
  }
}

void navigate(Context& ui, const ScreenCanvas& canvas, const PlacedPicture& placed) {
  Picture& picture = ui.scene().picture;
  const ImGuiIO& io = ImGui::GetIO();
  // The picture on show may still be of another size than the scene's.
  const double to_scene = static_cast<double>(picture.size.x) / placed.view.plan.picture.size.x;
  if (canvas.is_held() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    const double pixels = to_scene / std::max(ui.points(placed.points_per_pixel()), 1e-3F);
    pan(picture, {io.MouseDelta.x * pixels, io.MouseDelta.y * pixels});
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  } else if (canvas.hovers(placed.box)) {
    ui.hovered_pixel = placed.pixel_at(canvas.mouse());
    if (canvas.was_clicked()) ui.scene().look.pixel = ui.hovered_pixel;
    const ImagePoint at = placed.point_at(canvas.mouse());
    if (io.MouseWheel != 0) {
      zoom(picture, {at.x * to_scene, at.y * to_scene}, std::pow(1.25, io.MouseWheel));
    }
  }
}

// What the viewer must know to believe the picture, most urgent first.
std::string caveat(Context& ui) {
  constexpr double patience_ms = 300;
  const Session& session = ui.session;
  const LaunchPlan& plan = *ui.shown_plan();
  if (!session.problem().empty()) return "The last good picture";
  if (!session.is_picture_current() && session.waiting_ms() > patience_ms) {
    return fmt::format("Computing, {:.0f} s so far", session.waiting_ms() / 1000);
  }
  if (plan.covered() != plan.picture.size) {
    return fmt::format("Too few blocks: {} pixels are never written. Try Grid-stride.",
                       format_count(plan.picture.size.area() - plan.covered().area()));
  }
  if (ui.scene().look.overlay == Overlay::sm && !session.timeline_obstacle().empty()) {
    return as_sentence(session.timeline_obstacle());
  }
  if (!outruns_precision(plan.picture)) return {};
  return plan.picture.precision == Precision::f32
             ? "The zoom has outrun f32. Choose f64, under Detail."
             : "The zoom has outrun f64: neighbouring pixels round to the same number.";
}

void draw_caveat(Canvas& canvas, Box space, const std::string& words) {
  if (words.empty()) return;
  const TextStyle style{canvas.colours().warning, text_size::body, Font::bold, Align::centre};
  const double width = std::min(canvas.text_width(words, style) + 24, space.width);
  const Box pill{space.middle().x - width / 2, space.y + 8, width, 30};
  canvas.fill(pill, canvas.colours().pane.faded(0.92), 15);
  canvas.label(pill.inset(4), words, style);
}

// Beside the pixel, on the side that has more room.
void draw_magnifier(ScreenCanvas& canvas, const PlacedPicture& whole, Int2 pixel) {
  constexpr double points_per_pixel = 20;
  const Box area = canvas.area();
  const Spot at = whole.box_of({pixel, {1, 1}}).middle();
  const double width = std::min(340.0, 0.45 * area.width);
  const double height = std::min(260.0, 0.7 * area.height);
  const Box lens{at.x < area.middle().x ? at.x + 24 : at.x - 24 - width,
                 std::max(2.0, std::min(at.y - height / 2, area.height - height - 26)), width,
                 height};
  PictureView view = whole.view;
  if (view.overlay <= Overlay::blocks && view.plan.has_fixed_mapping())
    view.overlay = Overlay::warps;
  const PlacedPicture magnified =
      place_magnified(lens, view, {pixel.x + 0.5, pixel.y + 0.5}, points_per_pixel);
  draw_threads(canvas, magnified);
  mark_thread(canvas, magnified, pixel);
  canvas.outline(lens, canvas.colours().text, 2);
  canvas.mark("Lens", lens);
}

class PictureViewPanel final : public Panel {
 public:
  void draw(Context& ui) override {
    Scene& scene = ui.scene();
    draw_toolbar(ui);
    ScreenCanvas canvas(ui, "Picture pane");
    Box space = canvas.area();
    const Box legend = space.cut_bottom(22);
    if (scene.look.follow_pane) {
      const Int2 pixels = canvas.pixels_of(space);
      scene.picture.size = {std::min(pixels.x, max_image_side), std::min(pixels.y, max_image_side)};
    }
    if (ui.shown_plan() == nullptr) {
      canvas.label(space,
                   ui.session.problem().empty() ? "Computing the first picture" : "No picture",
                   {ui.colours().muted, text_size::title, Font::regular, Align::centre});
      return;
    }
    const PlacedPicture placed = place_whole(space, ui.picture_view());
    canvas.mark("Picture", placed.box);
    canvas.picture(placed.box, placed.view);
    navigate(ui, canvas, placed);
    if (ui.hovered_pixel || scene.look.pixel || scene.look.overlay != Overlay::none) {
      mark_thread(canvas, placed, ui.hovered_pixel.value_or(ui.selected_pixel()));
    }
    draw_overlay_legend(canvas, {legend.x, legend.y + 4, legend.width, legend.height - 4}, placed,
                        ui.session.timeline());
    if (scene.look.magnifier)
      draw_magnifier(canvas, placed, ui.hovered_pixel.value_or(ui.selected_pixel()));
    const std::string words = caveat(ui);
    if (!words.empty()) canvas.mark("Caveat/" + words, space);
    draw_caveat(canvas, space, words);
  }
};

}  // namespace

std::unique_ptr<Panel> make_picture_view() { return std::make_unique<PictureViewPanel>(); }

}  // namespace warpscope
