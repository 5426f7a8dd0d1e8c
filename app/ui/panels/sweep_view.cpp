#include <implot.h>

#include "core/format.h"
#include "core/sweep_plan.h"
#include "ui/bench_job.h"
#include "ui/diagrams/sweep_map.h"
#include "ui/panels/bench_summary.h"
#include "ui/panels/panels.h"
#include "ui/screen_canvas.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

struct Plot {
  const char* axis;
  bool is_percent;
  std::optional<double> (*x_of)(const BenchRow&);
};

// Curves keep the best shape of each size; the other plots show every cell.
std::vector<std::pair<double, double>> points_of(const Plot& plot, std::span<const BenchRow> rows,
                                                 int unroll) {
  std::vector<std::pair<double, double>> points;
  for (const BenchRow& row : rows) {
    if (!row.timing || row.plan.variant.unroll != unroll || !plot.x_of(row)) continue;
    points.emplace_back(*plot.x_of(row) * (plot.is_percent ? 100 : 1), row.timing->median_ms);
  }
  if (plot.is_percent) return points;
  std::ranges::sort(points);
  const auto repeats = std::ranges::unique(points, {}, &std::pair<double, double>::first);
  points.erase(repeats.begin(), repeats.end());
  return points;
}

void draw_plot(const Context& ui, const Plot& plot, std::span<const BenchRow> rows,
               int chosen_unroll, ImVec2 size) {
  const BenchRow* best = quickest(rows);
  double longest = 0;
  for (const BenchRow& row : rows)
    longest = std::max(longest, row.timing ? row.timing->median_ms : 0);
  if (best == nullptr ||
      !ImPlot::BeginPlot(plot.axis, size, ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs))
    return;
  ImPlot::SetupAxes(plot.axis, "ms");
  ImPlot::SetupAxisScale(ImAxis_Y1, ImPlotScale_Log10);
  ImPlot::SetupAxisFormat(ImAxis_Y1, "%g");
  ImPlot::SetupAxisFormat(ImAxis_X1, plot.is_percent ? "%g%%" : "%g");
  if (!plot.is_percent) {
    constexpr std::array<double, 5> ticks{1, 8, 32, 256, 1024};
    ImPlot::SetupAxisScale(ImAxis_X1, ImPlotScale_Log10);
    ImPlot::SetupAxisTicks(ImAxis_X1, ticks.data(), ticks.size());
  }
  ImPlot::SetupAxesLimits(plot.is_percent ? -3 : 0.7, plot.is_percent ? 110 : 2000,
                          best->timing->median_ms / 1.5, longest * 1.5, ImPlotCond_Always);
  std::array order = unroll_factors;
  std::ranges::stable_partition(order, [&](int unroll) { return unroll != chosen_unroll; });
  for (const int unroll : order) {
    const auto points = points_of(plot, rows, unroll);
    if (points.empty()) continue;
    const bool is_chosen = unroll == chosen_unroll;
    const ImVec4 colour = unpacked(is_chosen ? ui.colours().accent : ui.colours().muted.faded(0.4));
    ImPlot::SetNextLineStyle(colour, ui.points(is_chosen ? 2.5 : 1));
    ImPlot::SetNextMarkerStyle(ImPlotMarker_Circle, ui.points(is_chosen ? 3.5 : 1.5), colour, 0,
                               colour);
    const int count = static_cast<int>(points.size());
    if (plot.is_percent) {
      ImPlot::PlotScatter("cells", &points[0].first, &points[0].second, count, 0, 0,
                          sizeof points[0]);
    } else {
      ImPlot::PlotLine("cells", &points[0].first, &points[0].second, count, 0, 0, sizeof points[0]);
    }
  }
  ImPlot::EndPlot();
}

void draw_plots(const Context& ui, std::span<const BenchRow> rows, int chosen_unroll) {
  const FontScope font(ui, Font::regular, text_size::small);
  const ImVec2 size{(ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3,
                    -1};
  const std::string curves = fmt::format("threads a block; bold is unroll {}", chosen_unroll);
  for (const Plot& plot :
       {Plot{curves.c_str(), false,
             [](const BenchRow& row) {
               return std::optional<double>(row.plan.threads_per_block());
             }},
        Plot{"occupancy", true, [](const BenchRow& row) { return row.occupancy; }},
        Plot{"lane efficiency", true, [](const BenchRow& row) { return row.lane_efficiency; }}}) {
    draw_plot(ui, plot, rows, chosen_unroll, size);
    ImGui::SameLine();
  }
}

class SweepView final : public Panel {
 public:
  void draw(Context& ui) override {
    if (explain_cpu_times(ui)) return;
    draw_toolbar(ui);
    const GpuSpec& gpu = ui.session.target_gpu();
    const LaunchPlan current = draft_launch(ui.scene(), gpu);
    std::vector<LaunchPlan> plans;
    for (const Scene& scene : job_->scenes()) plans.push_back(draft_launch(scene, gpu));
    const std::optional<BlockNeeds> needs = needs_of(current, gpu);
    const std::vector<BenchRow>& rows = job_->rows();
    {
      ScreenCanvas canvas(ui, "Sweep map",
                          {0, 0.58 * ImGui::GetContentRegionAvail().y / ui.theme.scale()});
      const std::vector<Box> cells = draw_sweep_map(
          canvas, canvas.area(),
          {plans, rows, current, needs ? suggested_block_size(gpu.capability, gpu.sm, *needs) : 0});
      for (std::size_t index = 0; index < rows.size(); ++index) {
        const Launch& launch = job_->scenes()[index].launch;
        canvas.mark(fmt::format("Cell/{}/{}", format_size(launch.block), launch.unroll),
                    cells[index]);
        if (!canvas.hovers(cells[index])) continue;
        explain(describe_row(rows[index]));
        if (canvas.was_clicked()) ui.scene().launch = launch;
      }
    }
    draw_plots(ui, rows, current.variant.unroll);
  }

 private:
  void draw_toolbar(Context& ui) {
    const std::vector<Scene> scenes = sweep_scenes(ui.scene());
    const bool is_current = job_ && job_->is_for(ui.session, scenes);
    // Looking a recording up costs nothing, so that needs no click.
    const bool is_recorded =
        ui.session.bench_setup().source != TimeSource::measured &&
        ui.session.recording().time_of(draft_launch(scenes.front(), ui.session.target_gpu()),
                                       ui.session.target_gpu());
    const bool is_running = job_ && job_->is_running();
    const bool was_pressed = button(ui, is_running ? "Cancel" : "Sweep");
    if (was_pressed && is_running) {
      job_->cancel();
    } else if (was_pressed || !job_ || (is_recorded && !is_current)) {
      job_.emplace(ui.session, scenes);
    }
    ImGui::SameLine();
    const std::vector<BenchRow>& rows = job_->rows();
    if (job_->is_running()) {
      ImGui::ProgressBar(
          static_cast<float>(rows.size()) / static_cast<float>(job_->scenes().size()),
          {ui.points(260), 0}, "");
      ImGui::SameLine();
      text(ui, fmt::format("{} of {}", rows.size(), job_->scenes().size()), {ui.colours().text});
    } else if (!job_->is_for(ui.session, scenes)) {
      text(ui, "These cells are of earlier settings",
           {ui.colours().warning, text_size::body, Font::bold});
    } else if (const BenchRow* best = quickest(rows)) {
      text(ui, "Best: " + best->plan.summary(), {ui.colours().text, text_size::body, Font::bold});
    }
    ui.mark(fmt::format("Swept/{}", rows.size()));
    show_sources(ui, rows);
  }

  std::optional<BenchJob> job_;
};

}  // namespace

std::unique_ptr<Panel> make_sweep_view() { return std::make_unique<SweepView>(); }

}  // namespace warpscope
