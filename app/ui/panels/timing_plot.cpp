#include "ui/panels/timing_plot.h"

#include <implot.h>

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

}  // namespace warpscope
