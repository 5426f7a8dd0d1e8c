#include "figures/figure_data.h"

#include "core/parse.h"

namespace warpscope {

Figure parse_figure(std::string_view name) {
  for (const View view : {View::picture, View::warp}) {
    if (lower_case(trimmed(name)) == name_of(view)) return figure_of(view);
  }
  return parse_enum<Figure>(name);
}

FigureData::FigureData(Scene of_scene, BenchSetup with_setup)
    : scene(std::move(of_scene)), setup(std::move(with_setup)), plan(draft_launch(scene, gpu())) {
  time.is_hidden = scene.look.hide_times;
  try {
    check_launch(plan, gpu());
  } catch (const InputError& error) {
    time.obstacle = problem = error.what();
  }
}

Scene versus_scene(Scene scene) {
  scene.launch = scene.look.versus.value_or(Launch{});
  return scene;
}

}  // namespace warpscope
