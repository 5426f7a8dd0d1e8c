#include "core/format.h"
#include "core/sweep_plan.h"
#include "ui/bench_job.h"
#include "ui/diagrams/ladder_chart.h"
#include "ui/panels/bench_summary.h"
#include "ui/panels/panels.h"
#include "ui/screen_canvas.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

std::optional<Floor> floor_of(const Session& session, const BenchRow* row) {
  if (row == nullptr || row->steps.value_or(0) == 0) return std::nullopt;
  const GpuSpec& gpu = session.target_gpu();
  const bool is_recorded = session.recording().gpu.name == gpu.name;
  std::optional<double> rate =
      is_recorded ? session.recording().ceilings.fma_per_second : gpu.peak_fma_per_second();
  if (!rate) return std::nullopt;
  if (row->plan.picture.precision == Precision::f64) {
    if (!gpu.f32_to_f64_ratio) return std::nullopt;
    *rate /= *gpu.f32_to_f64_ratio;
  }
  return Floor{4e3 * static_cast<double>(*row->steps) / *rate,
               is_recorded ? "the recorded FMA rate" : "the counted peak"};
}

class LadderView final : public Panel {
 public:
  void draw(Context& ui) override {
    if (explain_cpu_times(ui)) return;
    const std::vector<Scene> scenes = ladder_scenes(ui.scene());
    if (!job_ || !job_->is_for(ui.session, scenes)) job_.emplace(ui.session, scenes);
    const std::vector<BenchRow>& rows = job_->rows();
    const BenchRow* best = quickest(rows);
    ImGui::AlignTextToFramePadding();
    const std::string headline =
        job_->is_running() || best == nullptr || !rows.front().timing
            ? "One idea at a time"
            : fmt::format("{} is {} than {}", best->plan.variant.kernel->name,
                          describe_speed_up(*best->timing, *rows.front().timing),
                          rows.front().plan.variant.kernel->name);
    text(ui, best == rows.data() ? "One idea at a time" : headline,
         {ui.colours().text, text_size::title, Font::bold});
    ui.mark("Ladder/" + headline);
    show_sources(ui, rows);

    ScreenCanvas canvas(ui, "Ladder chart");
    const std::vector<Box> strips =
        draw_ladder(canvas, canvas.area(), rows, find_kernel(ui.scene().launch.kernel),
                    floor_of(ui.session, best));
    for (std::size_t index = 0; index < strips.size(); ++index) {
      canvas.mark(fmt::format("Rung/{}", kernels()[index].name), strips[index]);
      if (!canvas.hovers(strips[index])) continue;
      if (index < rows.size()) explain(describe_row(rows[index]));
      if (canvas.was_clicked()) ui.scene().launch = scenes[index].launch;
    }
  }

 private:
  std::optional<BenchJob> job_;
};

}  // namespace

std::unique_ptr<Panel> make_ladder_view() { return std::make_unique<LadderView>(); }

}  // namespace warpscope
