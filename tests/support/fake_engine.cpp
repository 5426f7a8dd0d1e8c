#include "support/fake_engine.h"

#include <fcntl.h>
#include <unistd.h>

#include <fstream>
#include <thread>

#include "backends/worker/worker.h"
#include "base/parse.h"
#include "exec/nvrtc_library.h"
#include "julia/kernel_source.h"
#include "support/fake_gpu.h"
#include "support/system.h"

namespace warpscope::testing {
namespace {

class ScriptedGpu final : public Backend {
 public:
  explicit ScriptedGpu(GpuSpec gpu) : gpu_(std::move(gpu)) {}

  [[nodiscard]] Message device_name() const override { return verbatim(gpu_.name); }
  [[nodiscard]] const GpuSpec* gpu() const override { return &gpu_; }
  void load(const std::shared_ptr<const MachineCode>& /*code*/) override {}
  Sample time(const LaunchPlan&, const StopCheck&) override { return {0.25}; }

  Rendering render(const LaunchPlan& plan, bool smooth, const StopCheck& should_stop) override {
    const std::string name = plan.variant.code ? plan.variant.code->function : "";
    if (name == "crashes") crash();
    if (name == "hangs") std::this_thread::sleep_for(std::chrono::seconds(60));
    // The engine's channel has the lowest free file descriptor, which is 3.
    if (name == "babbles" && write(3, "nonsense", 8) > 0)
      std::this_thread::sleep_for(std::chrono::seconds(60));
    Rendering rendering = cpu_->render(plan, smooth, should_stop);
    if (name != "is_off_by_one") return rendering;
    HostPlanes planes(plan.picture.size, smooth);
    planes.counts = rendering.frame->read_counts({{}, planes.size});
    ++planes.counts.at(5);
    return {make_host_frame(std::move(planes))};
  }

 private:
  GpuSpec gpu_;
  std::shared_ptr<Backend> cpu_ = make_cpu_backend(CpuMethod::vectors);
};

}  // namespace

int run_fake_engine() {
  close(3);
  FakeGpus gpus;
  MachineOptions machine_options = gpus.machine_options();
  machine_options.open = [](int, GpuSpec gpu) {
    return std::make_shared<ScriptedGpu>(std::move(gpu));
  };
  run_engine({}, machine_options);
  return 0;
}

std::string kernel_named(const std::string& name) {
  return replaced(editable_source(find_kernel("simple")), "julia_simple", name);
}

std::string no_compiler_reason() {
  try {
    Nvrtc::find({9, 0});
    return {};
  } catch (const InputError& error) {
    return error.what();
  }
}

std::vector<int> descendants() {
  std::multimap<int, int> children;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    std::string line;
    if (!std::getline(std::ifstream(entry.path() / "stat"), line) || entry.is_symlink()) continue;
    const std::vector<std::string_view> fields =
        split(std::string_view(line).substr(line.rfind(')') + 2), ' ');
    if (fields[0] != "Z") children.emplace(parse_int(fields[1]), std::stoi(line));
  }
  std::vector<int> found{getpid()};
  for (std::size_t index = 0; index < found.size(); ++index) {
    for (auto [child, end] = children.equal_range(found[index]); child != end; ++child)
      found.push_back(child->second);
  }
  return {found.begin() + 1, found.end()};
}

}  // namespace warpscope::testing
