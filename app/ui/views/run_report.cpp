#include "ui/views/run_report.h"

#include "analysis/explain/wording.h"
#include "figures/diagrams/julia_diagram.h"
#include "figures/diagrams/timing_charts.h"
#include "gpu/model_accuracy.h"
#include "labs/lab_source.h"
#include "ptx/ptx_guard.h"
#include "scene/scene_launch.h"
#include "ui/widgets/screen_canvas.h"
#include "ui/widgets/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

void report(Context& ui, const Message& verdict, Colour colour) {
  paragraph(ui, as_sentence(verdict), {colour, text_size::small + 1, Font::bold});
  ui.mark("Report/" + verdict.english());
}

void draw_resources(Context& ui, const Compilation& compiled) {
  remark(ui, tr("{}, as reported by {}.", compiled.resources(), compiled.compiler));
}

void draw_notice(Context& ui, const Message& notice) {
  if (notice.empty()) return;
  paragraph(ui, notice, {ui.colours().warning, text_size::small});
  ui.mark("Unguarded/" + notice.english());
}

void draw_picture(Context& ui) {
  if (ui.shown_plan() == nullptr) return;
  ScreenCanvas canvas(ui, "Result",
                      {0, 0.43 * ImGui::GetContentRegionAvail().y / ui.theme.scale()});
  const PlacedPicture placed = place_whole(canvas.area(), ui.picture_view());
  canvas.picture(placed.box, placed.view);
  const std::optional<KernelCheck>& check = ui.picture.result()->rendering.check;
  if (check && check->wrong > 0) mark_thread(canvas, placed, check->pixel);
  const bool has_failed = !ui.picture.problem().empty();
  if (!has_failed && !ui.picture.result()->fallback_reason.empty()) {
    draw_caveat(canvas, placed.box, tr("The reference picture"));
  } else if (has_failed ||
             ui.picture.result()->request.scene.launch.code != ui.scene().launch.code) {
    draw_caveat(canvas, placed.box, tr("The last valid picture"));
  }
}

void draw_verdict(Context& ui) {
  const Colours& colours = ui.colours();
  if (!ui.scene().launch.code)
    return report(ui, tr("edit the kernel, and press Ctrl+Enter to run it"), colours.text);
  if (!ui.picture.problem().empty()) return report(ui, ui.picture.problem(), colours.error);
  const std::optional<PreviewResult>& result = ui.picture.result();
  if (!result || result->request.scene.launch != ui.scene().launch)
    return report(ui, tr("compiling and running"), colours.muted);
  if (!result->fallback_reason.empty()) return report(ui, result->fallback_reason, colours.warning);
  if (result->is_draft && result->is_simulated())
    return report(ui, tr("the simulator is increasing the resolution"), colours.muted);
  const std::optional<KernelCheck>& check = result->rendering.check;
  if (!check) return;
  report(ui, check->summary(), check->has_passed() ? colours.lane : colours.error);
  draw_notice(ui, result->rendering.notice);
  if (check->wrong > 0) {
    remark(ui, tr("Pixel ({}, {}) has {}, and should have {}.", check->pixel.x, check->pixel.y,
                  format_count(check->count), format_count(check->expected)));
  }
  if (!check->has_passed() || check->rounded > 0) remark(ui, marks_legend);
}

std::optional<int> draw_messages(Context& ui, const Compilation& compiled) {
  std::optional<int> clicked;
  if (compiled.has_succeeded) draw_resources(ui, compiled);
  const std::vector<Diagnostic> diagnostics = compiled.diagnostics();
  for (const Diagnostic& each : diagnostics) {
    if (each.is_error && each.summary() == compiled.first_error()) continue;  // already shown
    paragraph(ui, as_sentence(each.summary()),
              {each.is_error ? ui.colours().error : ui.colours().warning, text_size::small});
    if (ImGui::IsItemClicked() && each.file == user_file_name) clicked = each.line;
  }
  return clicked;
}

void compare_times(Context& ui, const LabResult& own, const LabResult* original) {
  const std::array<std::pair<MessageId, const LabResult*>, 2> runs{
      {{tr("Your kernel"), &own}, {tr("The lab's kernel"), original}}};
  std::vector<double> times;
  for (const auto& [name, run] : runs) {
    if (run != nullptr && run->timing) times.push_back(run->timing->median_ms);
  }
  const TimeUnit unit(own.modelled ? std::vector{own.modelled->median_ms} : times);
  if (const std::optional<Timing>& time = own.modelled) {
    fact(ui, runs[0].first, ui.colours().muted, verbatim(unit.format(time->median_ms)),
         explain_model_error(*time));
    ui.mark("Modelled lab time");
    remark(ui, tr("{}, {}", describe_origin(time->source, time->device), describe_trust(*time)));
    remark(ui, sentences(std::vector{tr("{}.", describe_bottleneck(*time->bottleneck)),
                                     advice_for(*time->bottleneck)}));
  }
  for (const auto& [name, run] : runs) {
    if (run == nullptr || !run->timing) continue;
    fact(ui, name, ui.colours().muted, verbatim(unit.format(run->timing->median_ms)),
         describe_trust(*run->timing));
    remark(ui, describe_origin(run->source, run->device));
  }
  if (times.size() == 2 && own.is_right() && own.device == original->device)
    fact(ui, tr("Yours against the lab's"), ui.colours().muted,
         describe_speed_up(*own.timing, *original->timing), {});
}

}  // namespace

std::optional<int> draw_run_report(Context& ui) {
  draw_picture(ui);
  std::optional<int> clicked;
  if (ImGui::BeginChild("Messages")) {
    draw_verdict(ui);
    if (const Compilation* compiled = ui.picture.compilation())
      clicked = draw_messages(ui, *compiled);
    if (ui.picture.result() && !ui.picture.result()->rendering.printed.empty()) {
      ImGui::Separator();
      paragraph(ui, verbatim(ui.picture.result()->rendering.printed),
                {ui.colours().text, text_size::small, Font::mono});
      ui.mark("Printed/" + ui.picture.result()->rendering.printed);
    }
  }
  ImGui::EndChild();
  return clicked;
}

void LabReport::update(Context& ui) {
  const LabSettings& settings = ui.scene().lab;
  const LabPlan plan(settings);
  lab_model_.update(ui.devices, {plan, plan.unedited()});
  if (!settings.code || !settings.is_trusted() || plan.kernel().empty()) return compiler_.reset();
  if (!compiler_) compiler_.emplace();
  compiler_->update(ui.devices,
                    variant_of({.launch = {.code = code_for_kernel(settings, plan.kernel())}}),
                    false);
}

void LabReport::draw(Context& ui) const {
  const Colours& colours = ui.colours();
  if (button(ui, tr("Show the lab"))) ui.scene().display.view = View::lab;
  const LabPlan plan(ui.scene().lab);
  if (!plan.kernel().empty()) remark(ui, tr("This variant launches {}.", plan.kernel()));
  if (!plan.settings().code)
    return report(ui, tr("edit the kernel, and press Ctrl+Enter to run it"), colours.text);
  const Compilation* compiled = compilation();
  if (compiled != nullptr && !compiled->has_succeeded)
    return report(ui, compiled->first_error(), colours.error);
  if (compiled != nullptr) draw_resources(ui, *compiled);
  if (compiler_ && !compiler_->failure().empty())
    return report(ui, compiler_->failure(), colours.error);
  const LabResult* result = find_run(lab_model_.runs(), plan);
  if (result == nullptr) return report(ui, tr("compiling and running"), colours.muted);
  report(ui, result->verdict(), result->is_right() ? colours.lane : colours.error);
  draw_notice(ui, result->notice);
  if (result->source == Source::counted && result->has_run())
    remark(ui, tr("The simulator checked this code on a smaller grid. Measuring its time needs a "
                  "local or remote GPU."));
  if (!ui.scene().display.hide_times)
    compare_times(ui, *result, find_run(lab_model_.runs(), plan.unedited()));
  if (!result->printed.empty())
    paragraph(ui, verbatim(result->printed), {colours.text, text_size::small, Font::mono});
}

}  // namespace warpscope
