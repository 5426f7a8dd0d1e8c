#include "base/format.h"
#include "figures/diagrams/picture_marks.h"
#include "figures/diagrams/time_history.h"
#include "figures/diagrams/timing_charts.h"
#include "gpu/model_accuracy.h"
#include "scene/scene_launch.h"
#include "ui/panels/panels.h"

namespace warpscope {
namespace {

using namespace widgets;

// Shows the last frame's kernel, transfer and drawing times, and those of the other display paths.
void draw_frame_cost(Context& ui) {
  const Colours& colours = ui.colours();
  const DisplayPath path = ui.devices.transfer().path;
  const std::optional<FrameCost>& cost = ui.timings.cost_of(path);
  // Both lists are in the order of DisplayPath.
  constexpr std::array titles{tr("Last frame, interop"), tr("Last frame, host copy"),
                              tr("Last frame, CPU"), tr("Last frame, worker")};
  constexpr std::array other_titles{tr("Interop was"), tr("Host copy was"), tr("The CPU was"),
                                    tr("The worker was")};
  if (ui.picture.result() && ui.picture.result()->is_simulated()) {
    text(ui, tr("Last frame, simulator"), {colours.muted, text_size::small});
    return remark(ui, tr("How long the simulator takes says nothing about a GPU."));
  }
  text(ui, titles[static_cast<std::size_t>(path)], {colours.muted, text_size::small});
  if (!cost) return;
  same_line_at_right(badge_width(ui, Source::measured));
  source_badge(ui, Source::measured);

  struct Part {
    MessageId name;
    double milliseconds;
    Colour colour;
    MessageId explanation;
  };
  const std::array<Part, 3> parts{
      {{tr("Kernel"), cost->kernel_ms, colours.accent,
        tr("One launch, which also stores the data for smooth colours.")},
       {tr("Transfer"), cost->transfer_ms, colours.warning,
        tr("From the kernel's buffer into the texture.")},
       {tr("Drawing"), cost->drawing_ms, colours.muted,
        tr("The palette shader and the whole interface.")}}};
  const TimeUnit unit(std::array{cost->total_ms()});
  ScreenCanvas canvas(ui, "Frame cost");
  Box space = canvas.area();
  Box bar = space.cut_top(10);
  space.cut_top(4);
  const double width_per_ms = bar.width / std::max(cost->total_ms(), 1e-6);
  const TextStyle time_style{colours.text, text_size::small, Font::bold, Align::right};
  for (const Part& part : parts) {
    canvas.fill(bar.cut_left(part.milliseconds * width_per_ms), part.colour);
    const Box row = space.cut_top(18);
    legend_entry(canvas, {row.x, row.middle().y}, part.colour, true, part.name);
    canvas.label(row, verbatim(unit.format(part.milliseconds)), time_style);
    if (canvas.hovers(row)) explain(part.explanation);
  }
  for (std::size_t other = 0; other < other_titles.size(); ++other) {
    const auto& other_cost = ui.timings.cost_of(static_cast<DisplayPath>(other));
    if (&other_cost == &cost || !other_cost || other_cost->picture != cost->picture) continue;
    const Box row = space.cut_top(17);
    canvas.label(row, other_titles[other], {colours.muted, text_size::small});
    canvas.label(row, describe_speed_up({other_cost->total_ms()}, {cost->total_ms()}),
                 {colours.muted, text_size::small, Font::regular, Align::right});
    if (canvas.hovers(row))
      explain(tr("A whole frame took {} when that path was last in use, and takes {} now.",
                 unit.format(other_cost->total_ms()), unit.format(cost->total_ms())));
  }
}

Message describe_timed_launch(const Context& ui, const Timing& timing) {
  const bool is_cpu =
      timing.source == Source::measured && ui.devices.selection().backend->gpu() == nullptr;
  return is_cpu ? tr("the CPU") : draft_launch(ui.scene(), ui.devices.target_gpu()).summary();
}

void draw_no_time(Context& ui) {
  const Message reason = ui.timings.timing_error();
  const bool has_failed = !ui.picture.problem().empty();
  const MessageId headline = has_failed || !reason.empty() ? tr("No time") : tr("Timing");
  text(ui, headline, {ui.colours().muted, text_size::figure, Font::bold});
  ui.mark(headline.english);
  remark(ui, has_failed ? tr("Not run, because the launch fails.") : as_sentence(reason));
}

void draw_timing(Context& ui, const Timing& timing) {
  const Colours& colours = ui.colours();
  const float width = ImGui::GetContentRegionAvail().x;
  text(ui, verbatim(format_time(timing.median_ms)), {colours.text, text_size::figure, Font::bold});
  ui.mark("Median");
  explain(tr("The median time of one launch that writes the counts."));
  ImGui::SameLine();
  source_badge(ui, timing.source, tr("On {}.", timing.device));
  clipped_text(ui, timing.device, {colours.text, text_size::small}, width);

  const bool is_modelled = timing.source == Source::modelled;
  const bool needs_care = is_modelled || timing.launches > 1 || timing.throttled_samples > 0;
  clipped_text(ui, describe_trust(timing),
               {needs_care ? colours.warning : colours.muted, text_size::small}, width);
  ui.mark("Trust/" + describe_trust(timing).english());
  explain(is_modelled
              ? explain_model_error(timing)
              : tr("Half of the samples are between {} and {}. “Split” means that a launch was "
                   "divided to avoid the display's watchdog. “Throttled” means that the GPU ran "
                   "well below its rated clock.",
                   format_time(timing.low_ms), format_time(timing.high_ms)));
  if (timing.bottleneck) {
    paragraph(ui, describe_bottleneck(*timing.bottleneck), {colours.text, text_size::small});
    explain(advice_for(*timing.bottleneck));
  }
  if (const std::optional<std::int64_t> steps = ui.picture.steps_taken()) {
    text(ui,
         tr("{} steps per second",
            format_large(1e3 * static_cast<double>(*steps) / timing.median_ms)),
         {colours.muted, text_size::small});
    explain(tr("The counted steps ÷ the time. Skipped steps are not included."));
  }
}

// If the computing device is not the target GPU, the user can see the times of either.
void choose_source(Context& ui) {
  const bool is_measured = ui.devices.bench_setup().source == TimeSource::measured;
  const bool simulates = ui.devices.bench_setup().always_simulates;
  if (is_measured && ui.devices.target_gpu().source == Source::measured && !simulates) return;
  const bool is_gpu = ui.devices.selection().backend->gpu() != nullptr;
  const MessageId local = is_gpu ? tr("This GPU") : tr("This CPU");
  const MessageId remote = is_gpu ? tr("Remote GPU") : tr("Remote CPU");
  const std::array<Choice, 2> choices{
      {{verbatim(short_name(ui.devices.target_gpu())),
        tr("Recorded on that GPU if a recording exists, and modelled otherwise.")},
       simulates ? Choice{tr("Simulator"), tr("Rough estimate from the simulator's counts")}
                 : Choice{ui.devices.selection().is_remote ? remote : local, tr("Measured now.")}}};
  std::size_t chosen = is_measured ? 1 : 0;
  if (segments(ui, "Times of", chosen, choices)) {
    ui.scene().target.source = chosen == 1 ? TimeSource::measured : TimeSource::automatic;
  }
  ImGui::SameLine();
}

void offer_recorded_settings(Context& ui, const std::optional<Timing>& timing) {
  const bool is_recorded = timing && timing->source == Source::recorded;
  if (is_recorded || ui.devices.bench_setup().source == TimeSource::measured ||
      ui.devices.recording().times.empty())
    return;
  if (button(ui, tr("Use recorded"))) {
    ui.scene() = ui.devices.recording().nearest_scene(ui.scene());
    if (ui.scene().target.source == TimeSource::modelled)
      ui.scene().target.source = TimeSource::recorded;
  }
  explain(
      tr("Changes to the nearest settings that were recorded on a real GPU. Dots on the sliders "
         "mark the others."));
  ImGui::SameLine();
}

void draw_time_history(Context& ui, const std::optional<PinnedTime>& pin) {
  const std::deque<Estimate>& estimates = ui.timings.estimate_log().entries();
  std::vector<HistoryEntry> entries =
      ui.timings.is_sampled() ? history_of(ui.timings.timing_log())
                              : history_of(std::vector(estimates.begin(), estimates.end()));
  ScreenCanvas canvas(ui, ui.timings.is_sampled() ? "Samples" : "Estimates");
  if (entries.empty()) return;
  // A single bar would only repeat the time beside it.
  if (entries.size() == 1 && !pin && !ui.timings.is_sampled()) {
    canvas.label(canvas.area(), tr("Change the launch, and its time appears here."),
                 {ui.colours().muted, text_size::small});
    return;
  }
  entries.back().is_current = ui.timings.timing().has_value();
  const bool shows_pin = pin && pin->scene.picture.size == ui.scene().picture.size;
  const std::vector<Box> columns =
      draw_history(canvas, canvas.area(), entries,
                   shows_pin ? std::optional(pin->timing.median_ms) : std::nullopt);
  const std::span shown = std::span(entries).last(columns.size());
  for (std::size_t index = 0; index < shown.size(); ++index) {
    if (canvas.hovers(columns[index])) explain(shown[index].description());
  }
  canvas.mark("Newest time/" + shown.back().description().english(), columns.back());
}

// The plot and the frame cost are hidden too, because they would reveal the time.
void draw_hidden(Context& ui) {
  text(ui, verbatim("? ms"), {ui.colours().warning, text_size::figure, Font::bold});
  ui.mark("Hidden time");
  remark(ui, tr("The times are hidden, for the class to guess. Key H."));
  if (main_button(ui, tr("Reveal"))) ui.scene().display.hide_times = false;
}

void draw_pin(Context& ui, std::optional<PinnedTime>& pin, const std::optional<Timing>& timing) {
  ImGui::BeginDisabled(!timing && !pin);
  if (button(ui, pin ? tr("Unpin") : tr("Pin"))) {
    pin = pin ? std::nullopt
              : std::optional(PinnedTime{ui.scene(), *timing, describe_timed_launch(ui, *timing)});
  }
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (!pin) {
    clipped_text(ui, tr("to compare"), {ui.colours().muted, text_size::small});
    return;
  }
  if (timing) {
    const Message verdict = timing->is_simulated == pin->timing.is_simulated
                                ? describe_speed_up(*timing, pin->timing)
                                : tr("Not comparable");
    text(ui, verdict, {ui.colours().warning, text_size::small, Font::bold});
    ui.mark("Speed-up/" + verdict.english());
    ImGui::SameLine();
  }
  const double now_ms = timing.value_or(pin->timing).median_ms;
  const std::string time = TimeUnit({&now_ms, 1}).format(pin->timing.median_ms);
  const Message source = tr_data(name_of(pin->timing.source));
  const Message& device = pin->timing.device;
  clipped_text(ui,
               pin->scene.picture == ui.scene().picture
                   ? tr("vs {} ({} {} on {})", pin->launch, time, source, device)
                   : tr("vs another picture, {} ({} {} on {})", pin->launch, time, source, device),
               {ui.colours().muted, text_size::small});
}

}  // namespace

void draw_timings_panel(Context& ui, std::optional<PinnedTime>& pin, bool shows_details) {
  if (ui.scene().display.hide_times) return draw_hidden(ui);
  const std::optional<Timing> timing = ui.timings.timing();
  const auto column = [&](const char* name, float width, const auto& contents) {
    if (ImGui::BeginChild(name, {width, 0}, 0, ImGuiWindowFlags_NoScrollbar)) contents();
    ImGui::EndChild();
    ImGui::SameLine(0, ui.points(14));
  };
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, ui.points(3));
  column("Figures", ui.points(250), [&] { timing ? draw_timing(ui, *timing) : draw_no_time(ui); });
  column("Plot", shows_details ? -ui.points(214) : 0, [&] {
    {
      const FontScope font(ui, Font::regular, text_size::small);
      export_button(ui, Figure::timings);
      ImGui::SameLine();
      // A user's kernel in the simulator has only one source of times.
      const bool has_two_sources = !ui.scene().launch.code || !timing || !timing->is_simulated;
      if (shows_details && has_two_sources) choose_source(ui);
      if (!ui.scene().launch.code) offer_recorded_settings(ui, timing);
      draw_pin(ui, pin, timing);
    }
    draw_time_history(ui, pin);
  });
  if (shows_details) column("Frame", 0, [&] { draw_frame_cost(ui); });
  ImGui::PopStyleVar();
}

}  // namespace warpscope
