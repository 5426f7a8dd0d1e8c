#include "cli/bench_output.h"
#include "compute/machine.h"
#include "compute/measure.h"
#include "core/frame_statistics.h"
#include "core/gpu_catalogue.h"

namespace warpscope {
namespace {

void bench(const Invocation& call) {
  check_one_format(call);
  const Scene& scene = call.scene;
  Machine machine(CpuMethod::as_launched);
  BenchRow row{draft_launch(scene, default_gpu())};
  row.device = "unknown";
  try {
    check_universal_limits(scene);
    const std::shared_ptr<Backend> backend = machine.require(scene.target).backend;
    row.device = backend->device_name();
    row.plan = plan_launch(scene, machine.target_gpu(scene.target, Machine::Wait::yes));
    const Rendering rendering = backend->render(row.plan, false, {});
    row.steps_taken = count_frame(*rendering.frame, row.plan).steps - rendering.skipped_steps;
    row.timing = measure(*backend, row.plan);
  } catch (const InputError& error) {
    row.error = error.what();
    if (call.has("json") || call.has("csv")) print_rows(call, {&row, 1});
    throw;
  }
  print_rows(call, {&row, 1});
}

}  // namespace

Subcommand bench_command() {
  return {"bench",
          "Time one configuration",
          SceneUse::any_launch,
          {{"json", "", "Print JSON"}, {"csv", "", "Print CSV"}},
          bench};
}

}  // namespace warpscope
