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

// Null unless its times are the ones on show.
const Recording* recording_in_use(const Context& ui) {
  const BenchSetup& setup = ui.session.bench_setup();
  const bool is_in_use = setup.source != TimeSource::measured &&
                         setup.source != TimeSource::modelled &&
                         setup.target->name == setup.recording->gpu.name;
  return is_in_use ? setup.recording : nullptr;
}

void shape_block(Context& ui, Launch& launch, const KernelInfo& kernel) {
  const bool is_fixed = kernel.mapping == MappingKind::block_per_pixel;
  Int2 one_thread{1, 1};
  Int2& block = is_fixed ? one_thread : launch.block;
  const Recording* recording = ui.scene().launch.grid ? nullptr : recording_in_use(ui);
  const LaunchPlan plan = draft_launch(ui.scene(), ui.session.target_gpu());
  const auto range = [&](int Int2::* side) {
    return SliderRange{
        .most = 1024,
        .colour = ui.colours().block,
        .recorded = recording ? recording->block_stops(plan, side) : std::vector<int>()};
  };
  ImGui::BeginDisabled(is_fixed);
  row_label(ui, "Block x", glossary::block);
  slider(ui, "Block x", block.x, range(&Int2::x));
  row_label(ui, "Block y", glossary::block);
  slider(ui, "Block y", block.y, range(&Int2::y));
  ImGui::EndDisabled();
  remark(ui, describe_block(block));
  explain(fmt::format("{}\n\n{}", glossary::warp, glossary::meaning_of(Source::counted)));
}

void choose_unroll(Context& ui, Launch& launch, const KernelInfo& kernel) {
  int not_unrolled = 1;
  std::vector<int> recorded;
  if (const Recording* recording = recording_in_use(ui)) {
    recorded = recording->unroll_stops(draft_launch(ui.scene(), ui.session.target_gpu()));
  }
  ImGui::BeginDisabled(!kernel.unrolls);
  row_label(ui, "Unroll", kernel.unrolls ? glossary::unroll : "This kernel does not unroll.");
  stop_slider(ui, "Unroll", kernel.unrolls ? launch.unroll : not_unrolled, unroll_factors,
              recorded);
  ImGui::EndDisabled();
}

void ask_for_shared_memory(Context& ui, Launch& launch) {
  row_label(ui, "Shared", glossary::shared);
  kib_slider(ui, "Shared", launch.shared_bytes, ui.session.target_gpu().sm.shared_bytes_per_block);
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
  ImGui::BeginDisabled(!find_kernel(launch.kernel).has_fixed_mapping());
  checkbox(ui, "Grid-stride", launch.grid_stride,
           "Each thread loops over the image in strides of the whole grid, so that any grid "
           "covers it.");
  ImGui::EndDisabled();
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
    ui.session.keep_scene_valid();
    choose_unroll(ui, launch, kernel);
    if (ui.scene().look.view == View::occupancy || launch.shared_bytes > 0)
      ask_for_shared_memory(ui, launch);
    ui.session.keep_scene_valid();
    if (fold(ui, "Grid", launch.grid || launch.grid_stride)) size_grid(ui, launch);
  }
};

}  // namespace

std::unique_ptr<Panel> make_launch_controls() { return std::make_unique<LaunchControls>(); }

}  // namespace warpscope
