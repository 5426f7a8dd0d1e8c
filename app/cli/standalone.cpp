#include "core/standalone.h"

#include "cli/subcommand.h"

namespace warpscope {
namespace {

void standalone(const Invocation& call) {
  const std::filesystem::path path = call.output({".cu", ".ipynb"});
  std::error_code ignored;
  if (call.has("kernel") &&
      std::filesystem::equivalent(path, path_from_utf8(call.options.at("kernel")), ignored)) {
    throw InputError("cannot write '{}': it is the kernel itself; choose another name",
                     path_text(path));
  }
  Machine machine(CpuMethod::vectors, call.access());
  machine.require(call.scene.target);
  write_standalone(
      path, plan_launch(call.scene, machine.target_gpu(call.scene.target, Machine::Wait::yes)));
}

}  // namespace

Subcommand standalone_command() {
  return {"standalone",
          "Save the kernel and its launch as a program for plain nvcc, or as a notebook",
          SceneUse::launch,
          {{"output", "FILE", "A .cu or .ipynb file", true}},
          standalone};
}

}  // namespace warpscope
