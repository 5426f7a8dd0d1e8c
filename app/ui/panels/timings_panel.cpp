#include "core/format.h"
#include "ui/panels/frame_cost.h"
#include "ui/panels/panels.h"
#include "ui/panels/timing_plot.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

struct Pin {
  Scene scene;
  Timing timing;
  std::string launch;
};

std::string describe_launch(const Context& ui) {
  if (!ui.session.selection().cuda_device) return "the CPU";
  const LaunchPlan plan = draft_launch(ui.scene(), ui.session.target_gpu());
  return fmt::format(
      "{} {}{}", plan.variant.kernel->name, format_size(plan.block),
      plan.variant.kernel->unrolls ? fmt::format(", unroll {}", plan.variant.unroll) : "");
}

void draw_figures(Context& ui, const std::optional<Timing>& timing) {
  const Colours& colours = ui.colours();
  const float width = ImGui::GetContentRegionAvail().x;
  if (!timing) {
    const bool has_failed = !ui.session.problem().empty();
    text(ui, has_failed ? "No time" : "Timing", {colours.muted, text_size::figure, Font::bold});
    ui.mark(has_failed ? "No time" : "Timing");
    remark(ui, has_failed ? "A launch that fails takes none." : "The samples follow the picture.");
    return;
  }
  text(ui, format_time(timing->median_ms), {colours.text, text_size::figure, Font::bold});
  ui.mark("Median");
  explain("The median time of one launch that writes the counts.");
  ImGui::SameLine();
  source_badge(ui, timing->source, "On " + timing->device + ".");
  clipped_text(ui, timing->device, {colours.text, text_size::small}, width);

  std::string details = fmt::format("±{} over {}", format_percent(timing->spread()),
                                    format_plural(timing->samples, "sample"));
  if (timing->launches > 1) details += fmt::format(", split in {}", timing->launches);
  text(ui, details, {timing->launches > 1 ? colours.warning : colours.muted, text_size::small});
  explain(fmt::format("Half of the samples lie from {} to {}.{}", format_time(timing->low_ms),
                      format_time(timing->high_ms),
                      timing->launches > 1 ? " This GPU drives a display, so the launch ran in "
                                             "parts. Their sum is longer than one launch would be."
                                           : ""));
  if (const std::optional<std::int64_t> steps = ui.session.steps_taken()) {
    text(ui,
         format_large(1e3 * static_cast<double>(*steps) / timing->median_ms) + " steps a second",
         {colours.muted, text_size::small});
    explain("The counted steps ÷ the time. Steps that were skipped are left out.");
  }
}

class TimingsPanel final : public Panel {
 public:
  void draw(Context& ui) override {
    const std::optional<Timing> timing = ui.session.measured_timing();
    const auto column = [&](const char* name, float width, const auto& contents) {
      if (ImGui::BeginChild(name, {width, 0}, 0, ImGuiWindowFlags_NoScrollbar)) contents();
      ImGui::EndChild();
      ImGui::SameLine(0, ui.points(14));
    };
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, ui.points(3));
    column("Figures", ui.points(256), [&] { draw_figures(ui, timing); });
    column("Plot", -ui.points(244), [&] {
      draw_pin(ui, timing);
      draw_timing_plot(ui, ui.session.timing_log(),
                       pin_ ? std::optional(pin_->timing.median_ms) : std::nullopt);
    });
    column("Frame", 0, [&] { draw_frame_cost(ui); });
    ImGui::PopStyleVar();
  }

 private:
  void draw_pin(Context& ui, const std::optional<Timing>& timing) {
    ImGui::BeginDisabled(!timing && !pin_);
    if (button(ui, pin_ ? "Unpin" : "Pin")) {
      pin_ = pin_ ? std::nullopt : std::optional(Pin{ui.scene(), *timing, describe_launch(ui)});
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (!pin_) {
      clipped_text(ui, "this time, to compare others with it", {ui.colours().muted},
                   ImGui::GetContentRegionAvail().x);
      return;
    }
    if (timing) {
      const std::string verdict = describe_speed_up(*timing, pin_->timing);
      text(ui, verdict, {ui.colours().warning, text_size::body, Font::bold});
      ui.mark("Speed-up/" + verdict);
      ImGui::SameLine();
    }
    const bool is_other_picture = pin_->scene.picture != ui.scene().picture;
    clipped_text(ui,
                 fmt::format("vs {}{} ({} {} on {})", is_other_picture ? "another picture, " : "",
                             pin_->launch, format_time(pin_->timing.median_ms),
                             name_of(pin_->timing.source), pin_->timing.device),
                 {ui.colours().muted}, ImGui::GetContentRegionAvail().x);
  }

  std::optional<Pin> pin_;
};

}  // namespace

std::unique_ptr<Panel> make_timings_panel() { return std::make_unique<TimingsPanel>(); }

}  // namespace warpscope
