#include "ui/panels/timing_plot.h"

#include <implot.h>

#include "core/format.h"
#include "ui/screen_canvas.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

struct Mark {
  double x;
  const std::string* change;
};

// From the newest back, so that it is the older labels that give way.
void draw_marks(const Context& ui, const std::vector<Mark>& marks) {
  ImDrawList& list = *ImPlot::GetPlotDrawList();
  const ImVec2 corner = ImPlot::GetPlotPos();
  const ImVec2 size = ImPlot::GetPlotSize();
  float free_until = corner.x + size.x;
  ImPlot::PushPlotClipRect();
  for (auto mark = marks.rbegin(); mark != marks.rend(); ++mark) {
    const float x = ImPlot::PlotToPixels(mark->x, 1).x;
    const float width = ImGui::CalcTextSize(mark->change->c_str()).x + ui.points(8);
    const bool is_newest = mark == marks.rbegin();
    const bool has_room = is_newest || x + width <= free_until;
    list.AddLine({x, corner.y}, {x, corner.y + size.y},
                 packed(ui.colours().muted.faded(has_room ? 0.7 : 0.2)));
    if (!has_room) continue;
    free_until = std::min(x, free_until - width);
    list.AddText({free_until + ui.points(4), corner.y}, packed(ui.colours().text),
                 mark->change->c_str());
  }
  ImPlot::PopPlotClipRect();
}

}  // namespace

void draw_timing_plot(const Context& ui, const TimingLog& log, std::optional<double> pinned_ms) {
  std::vector<double> times;
  std::vector<Mark> marks;
  for (const TimingRun& run : log.runs()) {
    if (!times.empty()) marks.push_back({static_cast<double>(times.size()) - 0.5, &run.change});
    for (const Sample& sample : run.samples) times.push_back(sample.milliseconds);
  }
  const double longest =
      std::max(times.empty() ? 1.0 : std::ranges::max(times), pinned_ms.value_or(0));
  const double shortest =
      std::min(times.empty() ? 1.0 : std::ranges::min(times), pinned_ms.value_or(longest));
  // A linear axis would flatten a GPU's times beside a CPU's.
  const bool is_logarithmic = shortest > 0 && longest > 12 * shortest;

  const widgets::FontScope font(ui, Font::regular, text_size::small);
  if (!ImPlot::BeginPlot("##Timings", {-1, -1}, ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs))
    return;
  ImPlot::SetupAxes(nullptr, "ms a launch", ImPlotAxisFlags_NoDecorations);
  ImPlot::SetupAxisFormat(ImAxis_Y1, "%g");
  if (is_logarithmic) ImPlot::SetupAxisScale(ImAxis_Y1, ImPlotScale_Log10);
  ImPlot::SetupAxesLimits(-1, std::max(static_cast<double>(times.size()), 60.0),
                          is_logarithmic ? shortest / 2 : 0, longest * (is_logarithmic ? 6 : 1.35),
                          ImPlotCond_Always);
  if (pinned_ms) {
    ImPlot::SetNextLineStyle(unpacked(ui.colours().warning), ui.points(1));
    ImPlot::PlotInfLines("Pinned", &*pinned_ms, 1, ImPlotInfLinesFlags_Horizontal);
  }
  const int count = static_cast<int>(times.size());
  ImPlot::SetNextFillStyle(unpacked(ui.colours().accent), 0.15F);
  ImPlot::PlotShaded("Samples", times.data(), count, is_logarithmic ? shortest / 2 : 0);
  ImPlot::SetNextLineStyle(unpacked(ui.colours().accent));
  ImPlot::PlotLine("Samples", times.data(), count);
  draw_marks(ui, marks);
  ImPlot::EndPlot();
}

void draw_estimates(Context& ui, const EstimateLog& log, std::optional<double> pinned_ms) {
  constexpr double column_width = 72;
  const Colours& colours = ui.colours();
  ScreenCanvas canvas(ui, "Estimates");
  Box box = canvas.area();
  const auto& all = log.entries();
  const auto shown = std::ranges::subrange(
      all.end() - std::min(std::ssize(all), static_cast<std::ptrdiff_t>(box.width / column_width)),
      all.end());
  double longest = pinned_ms.value_or(1e-9);
  for (const Estimate& estimate : shown) longest = std::max(longest, estimate.timing.median_ms);
  const double base = box.bottom() - 17;
  const double per_ms = std::max(box.height - 35, 0.0) / longest;
  canvas.line({0, base}, {box.right(), base}, colours.line);
  for (const Estimate& estimate : shown) {
    Box column = box.cut_left(column_width);
    const Timing& timing = estimate.timing;
    const bool is_modelled = timing.source == Source::modelled;
    const TextStyle style{&estimate == &all.back() ? colours.text : colours.muted, 15,
                          Font::regular, Align::centre};
    if (canvas.hovers(column)) {
      widgets::explain(fmt::format("{}: {}, {} on {}.", estimate.change,
                                   format_time(timing.median_ms), name_of(timing.source),
                                   timing.device));
    }
    canvas.label(column.cut_bottom(17), estimate.change, style);
    Box bar = column.cut_bottom(std::max(timing.median_ms * per_ms, 1.0));
    bar = {bar.x + 10, bar.y, bar.width - 20, bar.height};
    canvas.fill(bar, colours.accent.faded(is_modelled ? 0.25 : 0.85));
    if (is_modelled) canvas.hatch(bar, colours.accent);
    canvas.label(column.cut_bottom(17), (is_modelled ? "~" : "") + format_time(timing.median_ms),
                 style);
  }
  if (shown.size() == 1) {
    canvas.label(box.inset(8), "Change the launch, and its time appears here.",
                 {colours.muted, text_size::small});
  }
  if (pinned_ms)
    canvas.line({0, base - *pinned_ms * per_ms},
                {canvas.area().right(), base - *pinned_ms * per_ms}, colours.warning);
}

}  // namespace warpscope
