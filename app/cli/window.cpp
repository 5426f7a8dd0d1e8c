#include "gfx/window.h"

#include "cli/subcommand.h"
#include "core/output_file.h"
#include "ui/headless_app.h"
#include "ui/window_app.h"

namespace warpscope {
namespace {

void open_window(const Invocation& call) {
  const std::optional<Int2> size = call.window_size();
  if (insists_on_cuda(call.scene.target)) Machine(CpuMethod::vectors).require(call.scene.target);
  try {
    run_window(call.scene, size);
  } catch (const NoDisplay&) {
    HeadlessApp headless(call.scene, size.value_or(Int2{1920, 1080}));
    headless.settle();
    call.out << "There is no display, so here is a screenshot of the window: "
             << path_text(save_screenshot({}, headless.capture())) << '\n';
  }
}

}  // namespace

Subcommand window_command() {
  return {"warpscope",
          "",
          SceneUse::launch,
          {{"window", "WxH", "The size of the window"}},
          open_window};
}

}  // namespace warpscope
