// The line of CUDA that launches the scene, with the real numbers; and why, if it cannot.
#include "core/format.h"
#include "ui/diagrams/source_listing.h"
#include "ui/glossary.h"
#include "ui/panels/panels.h"
#include "ui/screen_canvas.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

void draw_call(Context& ui, const LaunchPlan& plan) {
  const Colours& colours = ui.colours();
  const std::string line = plan.launch_line();
  ScreenCanvas canvas(ui, "Launch line", {0, 24});
  const double fit = canvas.area().width / code_width(canvas, line.size(), text_size::body);
  const double size = std::floor(text_size::body * std::clamp(fit * 0.97, 0.5, 1.1));

  const std::size_t grid = line.find("dim3");
  const std::size_t block = line.find("dim3", grid + 1);
  const std::size_t end = line.find(')', block) + 1;
  Spot at{0, canvas.area().middle().y};
  const auto part = [&](std::size_t from, std::size_t to, Colour colour, std::string_view help) {
    const TextStyle style{colour, size, Font::mono};
    const std::string words = line.substr(from, to - from);
    const double width = canvas.text_width(words, style);
    canvas.text(at, words, style);
    if (canvas.hovers({at.x, 0, width, canvas.area().height})) explain(help);
    at.x += width;
  };
  part(0, grid, colours.text, glossary::kernel);
  part(grid, block, colours.grid, glossary::grid);
  part(block, end, colours.block, glossary::block);
  part(end, line.size(), colours.text, "The one argument: the scene's values and the buffers.");
}

class LaunchLine final : public Panel {
 public:
  void draw(Context& ui) override {
    const GpuSpec& gpu = ui.session.target_gpu();
    const LaunchPlan plan = draft_launch(ui.scene(), gpu);
    draw_call(ui, plan);
    if (!ui.session.problem().empty()) {
      paragraph(ui, "This launch is impossible. " + as_sentence(ui.session.problem()),
                {ui.colours().error, text_size::body, Font::bold});
      ui.mark("Problem");
      return;
    }
    const std::optional<KernelFacts> facts = kernel_facts(plan.variant, gpu);
    text(ui, facts ? fmt::format("{} registers", facts->registers) : "Registers unknown",
         {ui.colours().text, text_size::small});
    explain(glossary::registers);
    if (facts) {
      ImGui::SameLine();
      source_badge(ui, facts->source, fmt::format("For {}.", gpu.name));
    }
    ImGui::SameLine();
    clipped_text(ui, plan.variant.kernel->idea, {ui.colours().muted, text_size::small},
                 ImGui::GetContentRegionAvail().x);
  }
};

}  // namespace

std::unique_ptr<Panel> make_launch_line() { return std::make_unique<LaunchLine>(); }

}  // namespace warpscope
