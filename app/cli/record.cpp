#include "base/format.h"
#include "bench/recorder.h"
#include "cli/subcommand.h"
#include "document/recording_file.h"
#include "scene/presets.h"

namespace warpscope {
namespace {

std::vector<Scene> scenes_to_record(const Invocation& call) {
  if (call.has("lab") || call.has("calibration")) return {};
  if (call.has("preset") || call.scene.picture != Picture()) return {call.scene};
  std::vector<Scene> scenes;
  for (const Preset& preset : presets()) scenes.push_back(preset.applied_to(call.scene));
  scenes.push_back(scenes.front());
  scenes.back().picture.precision = Precision::f64;
  return scenes;
}

void run_record(const Invocation& call) {
  const std::filesystem::path path = call.output({".json"});
  if (call.scene.launch.code || call.scene.lab.is_user_code())
    throw InputError("only the built-in kernels can be recorded; remove your own kernel");
  Machine machine(CpuMethod::vectors, call.machine_options());
  const BackendSelection selection = machine.require(call.scene.target);
  if (selection.backend->gpu() == nullptr) {
    throw InputError("a recording needs a GPU, but {}; run this on a machine that has one",
                     selection.no_cuda_reason);
  }
  const std::vector<Scene> scenes = scenes_to_record(call);
  Recording recording = record(*selection.backend, scenes, [&](const Scene& scene) {
    const Preset* preset = preset_showing(scene.picture);
    call.errors << "recording "
                << (preset ? preset->name : "c = " + format_complex(scene.picture.c)) << '\n';
  });
  if (!call.has("lab") || call.has("calibration")) {
    call.errors << "calibrating the time model\n";
    recording.gpu.calibration = selection.backend->calibrate();
    recording.gpu.kernels = selection.backend->gpu()->kernels;
    if (call.has("calibration") && recording.gpu.calibration.empty())
      throw InputError(
          "the remote Warpscope has an older time model; install the same release there");
  }
  auto times = std::ssize(recording.times);
  for (const LabRef& lab : built_in_labs()) {
    const bool is_wanted = call.has("lab") ? lab == call.scene.lab.lab : scenes.size() > 1;
    if (!is_wanted) continue;
    const std::string& id = lab->id;
    call.errors << "recording " << id << '\n';
    times += std::ssize((recording.labs[id] = record_lab(*selection.backend, lab)).results);
  }
  write_file(path, encode_recording(recording));
  if (times == 0 && !recording.gpu.calibration.empty()) {
    call.out << fmt::format("Saved the calibration of {} in {}\n", recording.gpu.name,
                            path_text(path));
    return;
  }
  call.out << fmt::format(
      "Saved {} and {} from {} in {}\n", tr_n("{} time", "{} times", times).english(),
      tr_n("{} timeline", "{} timelines", std::ssize(recording.schedules)).english(),
      recording.gpu.name, path_text(path));
}

}  // namespace

Subcommand record_command() {
  return {"record",
          "Record this GPU's times, for machines without a GPU; covers every preset and lab, "
          "unless a scene, --lab or --calibration is given",
          SceneUse::launch,
          {{"output", "FILE", "A .json file", true},
           {"calibration", "", "Run only the microbenchmarks that calibrate the time model"}},
          run_record};
}

}  // namespace warpscope
