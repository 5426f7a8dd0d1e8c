#include "figures/draw_figure.h"
#include "figures/gather.h"
#include "figures/launch_card.h"
#include "ui/controls.h"
#include "ui/panels/bench_summary.h"
#include "ui/panels/panels.h"
#include "ui/screen_canvas.h"

namespace warpscope {
namespace {

using namespace widgets;

// Side B is the session's own scene. Side A is computed here, between its previews.
class CompareView final : public ViewPanel {
 public:
  void prepare(Context& ui) override {
    const Scene whole = versus_scene(ui.session.shown_scene());
    const Look& look = whole.look;
    const Scene wanted{whole.picture, whole.launch, {}, {look.palette, look.smooth, look.overlay}};
    const BenchSetup& setup = ui.session.bench_setup();
    if (job_ && job_->scene == wanted && job_->setup == setup) return;
    // The old picture stands in while c moves, but never the old time.
    std::optional<PictureView> stand_in;
    if (job_ && job_->scene.launch == wanted.launch) stand_in = job_->picture;
    job_ = std::make_shared<FigureData>(wanted, setup);
    ui.session.queue([job = std::weak_ptr(job_), data = *job_](ComputeThread::Link& link) mutable {
      try {
        if (job.expired()) return false;
        gather(data, Figure::julia, run_here(giving_way(link, [&] { return job.expired(); })));
      } catch (const Cancelled&) {
        return !job.expired();
      } catch (const std::exception& error) {
        data.problem = data.time.obstacle = error.what();
      }
      link.deliver([job, data] {
        if (const auto waiting = job.lock()) *waiting = data;
      });
      return false;
    });
    job_->picture = stand_in;
  }

  void draw_toolbar(Context& ui) override {
    Scene& scene = ui.scene();
    segments(ui, "Overlay", scene.look.overlay, overlay_choices());
    ImGui::SameLine(0, ui.points(24));
    if (button(ui, "Make A like B")) scene.look.versus = scene.launch;
    ImGui::SameLine();
    if (button(ui, "Swap"))
      scene.look.versus = std::exchange(scene.launch, versus_scene(scene).launch);
    ImGui::SameLine();
    text(ui, "The controls change B.", {ui.colours().muted});
  }

  void draw(Context& ui) override {
    if (explain_cpu_times(ui)) return;
    FigureData data = ui.figure_data();
    add_to(data);
    ScreenCanvas canvas(ui, "Comparison");
    for (const PlacedPicture& picture : draw_comparison(canvas, canvas.area(), data)) {
      if (canvas.was_clicked() && canvas.hovers(picture.box))
        ui.scene().look.pixel = picture.pixel_at(canvas.mouse());
    }
    canvas.mark("Verdict/" + comparison_verdict(data), canvas.area());
  }

  void add_to(FigureData& data) const override {
    if (!job_) return;
    auto other = std::make_shared<FigureData>(*job_);
    other->time.is_hidden = data.time.is_hidden;
    other->scene.look.pixel = data.scene.look.pixel;
    data.versus = std::move(other);
  }

 private:
  std::shared_ptr<FigureData> job_;
};

}  // namespace

std::unique_ptr<ViewPanel> make_compare_view() { return std::make_unique<CompareView>(); }

}  // namespace warpscope
