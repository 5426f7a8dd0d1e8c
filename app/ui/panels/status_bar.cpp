// Which display path is in use and why, and the switch between them.
#include "ui/panels/panels.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

class StatusBar final : public Panel {
 public:
  void draw(Context& ui) override {
    Session& session = ui.session;
    const FontScope font(ui, Font::regular, text_size::small);
    std::vector<Choice> choices{
        {"Interop", "CUDA copies each frame straight into the OpenGL texture, on the GPU."},
        {"Host copy", "CUDA computes; each frame goes to the host and back to the texture."},
        {"CPU", "The CPU computes the same counts, on all cores."}};
    for (std::size_t index = 0; index < choices.size(); ++index) {
      const std::string obstacle = session.obstacle_to(static_cast<DisplayPath>(index));
      choices[index].enabled = obstacle.empty();
      if (!obstacle.empty()) choices[index].explanation += " Not here: " + obstacle + ".";
    }
    DisplayPath path = session.transfer().path;
    if (segments(ui, "Path", path, choices)) session.choose_path(path);

    const std::string status =
        fmt::format("{}  Drawn by {}.",
                    describe_path(session.transfer(), session.selection().backend->device_name(),
                                  session.selection().why_not_cuda),
                    renderer_);
    ImGui::SameLine();
    clipped_text(ui, status, {ui.colours().muted, text_size::small},
                 ImGui::GetContentRegionAvail().x);
    ui.mark("Status/" + status);
  }

 private:
  std::string renderer_ = gl::renderer_name();
};

}  // namespace

std::unique_ptr<Panel> make_status_bar() { return std::make_unique<StatusBar>(); }

}  // namespace warpscope
