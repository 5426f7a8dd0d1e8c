#include <implot.h>

#include "core/format.h"
#include "ui/diagrams/sm_diagram.h"
#include "ui/glossary.h"
#include "ui/panels/panels.h"
#include "ui/screen_canvas.h"
#include "ui/target_picker.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

struct Subject {
  ComputeCapability capability;
  SmLimits sm;
  BlockNeeds block;
};

struct Curve {
  const char* axis;
  int BlockNeeds::* varied;
  int step;
  int most;
  double unit;
  Colour colour;
};

void draw_curve(const Context& ui, const Subject& subject, const Curve& curve, ImVec2 size) {
  std::vector<double> xs;
  std::vector<double> ys;
  // Each value holds for the step that ends at it, since the hardware rounds up.
  BlockNeeds block = subject.block;
  for (block.*curve.varied = curve.step; block.*curve.varied <= curve.most;
       block.*curve.varied += curve.step) {
    const double percent = 100 * occupancy_of(subject.capability, subject.sm, block).share;
    xs.insert(xs.end(),
              {(block.*curve.varied - curve.step) / curve.unit, block.*curve.varied / curve.unit});
    ys.insert(ys.end(), {percent, percent});
  }
  if (!ImPlot::BeginPlot(curve.axis, size, ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs)) return;
  ImPlot::SetupAxes(curve.axis, "occupancy");
  ImPlot::SetupAxisFormat(ImAxis_Y1, "%g%%");
  ImPlot::SetupAxisTicks(ImAxis_Y1, 0, 100, 3);
  ImPlot::SetupAxesLimits(0, 1.03 * curve.most / curve.unit, 0, 108, ImPlotCond_Always);
  const int count = static_cast<int>(xs.size());
  ImPlot::SetNextFillStyle(unpacked(curve.colour), 0.15F);
  ImPlot::PlotShaded("curve", xs.data(), ys.data(), count);
  ImPlot::SetNextLineStyle(unpacked(curve.colour));
  ImPlot::PlotLine("curve", xs.data(), ys.data(), count);
  const double x = subject.block.*curve.varied / curve.unit;
  const double y = 100 * occupancy_of(subject.capability, subject.sm, subject.block).share;
  ImPlot::SetNextMarkerStyle(ImPlotMarker_Circle, ui.points(6), unpacked(ui.colours().text),
                             ui.points(2), unpacked(ui.colours().pane));
  ImPlot::PlotScatter("now", &x, &y, 1, ImPlotScatterFlags_NoClip);
  ImPlot::EndPlot();
}

void draw_curves(const Context& ui, const Subject& subject) {
  const Colours& colours = ui.colours();
  const FontScope font(ui, Font::regular, text_size::small);
  const ImVec2 size{(ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3,
                    -1};
  for (const Curve& curve :
       {Curve{"threads a block", &BlockNeeds::threads, warp_size, 1024, 1, colours.block},
        Curve{"registers a thread", &BlockNeeds::registers, 1, max_registers_per_thread, 1,
              colours.lane},
        Curve{"shared memory a block, KiB", &BlockNeeds::shared_bytes, 512,
              subject.sm.shared_bytes_per_block, 1024, colours.sm}}) {
    draw_curve(ui, subject, curve, size);
    ImGui::SameLine();
  }
}

Subject ask_calculator(Context& ui, OccupancyQuestion& question) {
  std::vector<Choice> choices;
  for (const Architecture& known : architectures()) {
    choices.push_back({fmt::format("{} {}", known.capability.text(), known.family)});
  }
  std::size_t chosen = &known_architecture(question.capability) - architectures().data();
  ImGui::SetNextItemWidth(ui.points(150));
  if (drop_down(ui, "Compute capability", choices[chosen].name, chosen, choices)) {
    question.capability = architectures()[chosen].capability;
  }
  const SmLimits& sm = architectures()[chosen].sm;
  ImGui::SameLine();
  const float width = (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
  ImGui::SetNextItemWidth(width);
  slider(ui, "Threads", question.block.threads,
         {1, 1024, true, 1, ui.colours().block, "%d threads"});
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  slider(ui, "Registers", question.block.registers,
         {0, max_registers_per_thread, false, 1, ui.colours().lane, "%d registers"});
  ImGui::SameLine();
  ImGui::SetNextItemWidth(width);
  kib_slider(ui, "Shared bytes", question.block.shared_bytes, sm.shared_bytes_per_block);
  ui.session.keep_scene_valid();
  return {question.capability, sm, ui.scene().look.calculator.value_or(OccupancyQuestion{}).block};
}

std::optional<Subject> ask_launch(Context& ui) {
  ImGui::SetNextItemWidth(ui.points(260));
  pick_target_gpu(ui);
  const GpuSpec& gpu = ui.session.target_gpu();
  const LaunchPlan plan = draft_launch(ui.scene(), gpu);
  const std::optional<BlockNeeds> needs = needs_of(plan, gpu);
  ImGui::SameLine();
  if (!needs) {
    text(ui, "The registers are unknown for this GPU.", {ui.colours().warning});
    return std::nullopt;
  }
  text(ui,
       fmt::format("{}, {} each", format_plural(needs->threads, "thread"),
                   format_plural(needs->registers, "register")),
       {ui.colours().text});
  explain(glossary::registers);
  ImGui::SameLine();
  source_badge(ui, kernel_facts(plan.variant, gpu)->source,
               "The registers, as compiled for " + gpu.name + ".");
  return Subject{gpu.capability, gpu.sm, *needs};
}

class OccupancyView final : public Panel {
 public:
  void draw(Context& ui) override {
    std::optional<OccupancyQuestion>& question = ui.scene().look.calculator;
    choose_mode(ui, question);
    ImGui::SameLine();
    const std::optional<Subject> subject =
        question ? ask_calculator(ui, *question) : ask_launch(ui);
    if (!subject) return;
    const Occupancy occupancy = occupancy_of(subject->capability, subject->sm, subject->block);
    {
      ScreenCanvas canvas(ui, "SM",
                          {0, 0.53 * ImGui::GetContentRegionAvail().y / ui.theme.scale()});
      if (canvas.was_clicked()) filled_ = 0;
      filled_ = std::min(filled_ + std::min(ImGui::GetIO().DeltaTime, 0.1F) / 2.5, 1.0);
      ui.is_moving = ui.is_moving || filled_ < 1;
      draw_sm(canvas, canvas.area(), occupancy, filled_);
      canvas.mark(fmt::format("Blocks per SM/{}", occupancy.blocks_per_sm), canvas.area());
      explain(fmt::format("{}\n\nClick to watch the SM fill up.", glossary::occupancy));
    }
    draw_curves(ui, *subject);
  }

 private:
  // The calculator starts from the launch.
  static void choose_mode(Context& ui, std::optional<OccupancyQuestion>& question) {
    const std::array<Choice, 2> modes{
        {{"This launch", "The kernel's real registers, and the block on the left."},
         {"Calculator", "Any block, on any compute capability."}}};
    std::size_t mode = question ? 1 : 0;
    if (!segments(ui, "Mode", mode, std::span<const Choice>(modes))) return;
    const GpuSpec& gpu = ui.session.target_gpu();
    question.reset();
    if (mode == 0) return;
    question = {
        find_architecture(gpu.capability) ? gpu.capability : architectures().back().capability,
        needs_of(draft_launch(ui.scene(), gpu), gpu).value_or(BlockNeeds{})};
  }

  double filled_ = 1;
};

}  // namespace

std::unique_ptr<Panel> make_occupancy_view() { return std::make_unique<OccupancyView>(); }

}  // namespace warpscope
