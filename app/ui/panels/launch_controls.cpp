#include "core/format.h"
#include "ui/glossary.h"
#include "ui/panels/panels.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

void choose_kernel(Context& ui, Launch& launch) {
  std::vector<Choice> choices;
  for (const KernelInfo& kernel : kernels()) {
    choices.push_back({std::string(kernel.name), std::string(kernel.idea)});
  }
  std::size_t chosen = 0;
  row_label(ui, "Kernel", glossary::kernel);
  if (drop_down(ui, "Kernel", launch.kernel, chosen, choices)) launch.kernel = choices[chosen].name;
}

std::string describe_block(Int2 block) {
  const std::int64_t threads = block.area();
  const std::int64_t warps = divide_up<std::int64_t>(threads, warp_size);
  const std::int64_t empty = warps * warp_size - threads;
  return fmt::format("{}, {}{}", format_plural(threads, "thread"), format_plural(warps, "warp"),
                     empty == 0 ? "" : fmt::format(", {}", format_plural(empty, "empty lane")));
}

void shape_block(Context& ui, Launch& launch, const KernelInfo& kernel) {
  const bool is_fixed = kernel.mapping == MappingKind::block_per_pixel;
  Int2 one_thread{1, 1};
  Int2& block = is_fixed ? one_thread : launch.block;
  const SliderRange range{.most = 1024, .colour = ui.colours().block};
  ImGui::BeginDisabled(is_fixed);
  row_label(ui, "Block x", glossary::block);
  slider(ui, "Block x", block.x, range);
  row_label(ui, "Block y", glossary::block);
  slider(ui, "Block y", block.y, range);
  ImGui::EndDisabled();
  remark(ui, describe_block(block));
  explain(fmt::format("{}\n\n{}", glossary::warp, glossary::meaning_of(Source::counted)));
}

void choose_unroll(Context& ui, Launch& launch, const KernelInfo& kernel) {
  int not_unrolled = 1;
  ImGui::BeginDisabled(!kernel.unrolls);
  row_label(ui, "Unroll", kernel.unrolls ? glossary::unroll : "This kernel does not unroll.");
  stop_slider(ui, "Unroll", kernel.unrolls ? launch.unroll : not_unrolled, unroll_factors);
  ImGui::EndDisabled();
}

void size_grid(Context& ui, Launch& launch) {
  Scene automatic = ui.scene();
  automatic.launch.grid.reset();
  const Int2 enough = draft_launch(automatic, ui.session.target_gpu()).grid;

  bool is_automatic = !launch.grid;
  if (checkbox(ui, "Automatic", is_automatic,
               "Just enough blocks to cover the image: its size ÷ the block's, rounded up.")) {
    launch.grid = is_automatic ? std::nullopt : std::optional(enough);
  }
  ImGui::SameLine();
  checkbox(ui, "Grid-stride", launch.grid_stride,
           "Each thread loops over the image in strides of the whole grid, so that any grid "
           "covers it.");
  Int2 grid = launch.grid.value_or(enough);
  const auto side = [&](const char* name, int& blocks, int needed) {
    row_label(ui, name, glossary::grid);
    return slider(
        ui, name, blocks,
        {.most = needed + needed / 4 + 1, .logarithmic = false, .colour = ui.colours().grid});
  };
  const bool x_moved = side("Grid x", grid.x, enough.x);
  if (side("Grid y", grid.y, enough.y) || x_moved) launch.grid = grid;
}

class LaunchControls final : public Panel {
 public:
  void draw(Context& ui) override {
    Launch& launch = ui.scene().launch;
    const KernelInfo& kernel = find_kernel(launch.kernel);
    heading(ui, "Launch");
    choose_kernel(ui, launch);
    shape_block(ui, launch, kernel);
    choose_unroll(ui, launch, kernel);
    ui.session.keep_scene_valid();
    if (fold(ui, "Grid", launch.grid || launch.grid_stride)) size_grid(ui, launch);
  }
};

}  // namespace

std::unique_ptr<Panel> make_launch_controls() { return std::make_unique<LaunchControls>(); }

}  // namespace warpscope
