#include "base/parse.h"
#include "cli/subcommand.h"
#include "exec/programs/program_process.h"
#include "platform/interrupt.h"

namespace warpscope {
namespace {

bool parse_checks(std::string_view text) {
  return parse_choice(text, std::array<std::string_view, 2>{"all", "none"}) == 0;
}

ProgramRequest read_program_request(const Invocation& call) {
  ProgramRequest request{.arguments = call.arguments};
  ProgramSources& sources = request.sources;
  for (const std::string& file : call.lists.at("file"))
    sources.files.push_back(path_from_utf8(file));
  for (const std::string& folder : call.lists.at("I"))
    sources.include_folders.push_back(path_from_utf8(folder));
  sources.definitions = call.lists.at("D");
  request.backend = call.read("backend", parse_enum<ProgramBackend>).value_or(request.backend);
  request.compiler = call.read("compiler", parse_enum<ProgramCompiler>).value_or(request.compiler);
  request.has_checks = call.read("check", parse_checks).value_or(true);

  Target target;
  if (call.has("gpu") && request.backend == ProgramBackend::simulator)
    target.gpu = call.options.at("gpu");
  if (call.has("recording") && request.backend == ProgramBackend::simulator) {
    if (call.has("gpu"))
      throw InputError("--gpu and --recording both choose the GPU to simulate; give only one");
    target.recording = call.options.at("recording");
  }
  request.gpu = Machine(CpuMethod::vectors).target_gpu(target, Machine::Wait::yes);
  return request;
}

void exec(const Invocation& call) {
  if (const auto folder = call.read("inner", path_from_utf8)) run_program_in_this_process(*folder);
  const ProgramRequest request = read_program_request(call);
  const DeferredInterrupt interrupt;
  RunReport report(request.gpu, call.read("report", path_from_utf8));
  const auto [exit_code, problem] =
      run_program(request, report, [&] { return interrupt.has_happened(); });
  // After Ctrl+C, the cursor is still on a line of the program's or of the progress.
  call.errors << (interrupt.has_happened() ? "\n" : "") << report.summary();
  report.finish(exit_code);

  if (problem && problem->is_bad_input) throw InputError(problem->reason);
  if (problem) throw Error(problem->reason);
  if (!exit_code) throw Error("the program crashed");
  if (*exit_code != 0) throw Error("the program ended with exit code {}", *exit_code);
  if (report.findings().has_error()) throw ReportedFailure();
}

}  // namespace

Subcommand exec_command() {
  return {
      "exec",
      "Run a whole CUDA program with no GPU, and find its bugs; its own arguments go after --",
      SceneUse::none,
      {{.name = "file", .hint = "F.cu", .help = "The program's source files", .is_list = true},
       {"backend", "simulator|cuda", "Where the kernels run; the simulator by default"},
       {"compiler", "auto|nvcc|nvrtc", "auto uses nvcc if it is installed, and NVRTC otherwise"},
       {"gpu", "NAME", "The GPU from the catalogue to simulate"},
       {"recording", "F.json", "Simulate the GPU of this recording, with its calibration"},
       {"check", "all|none",
        "The checks to run; with none, the simulator still counts and still stops at an invalid "
        "address"},
       {"report", "F.json", "Write the launches and the findings to this file"},
       {.name = "I", .hint = "DIR", .help = "Look for headers here too", .is_list = true},
       {.name = "D", .hint = "NAME=VALUE", .help = "Define a macro", .is_list = true},
       {"inner", "DIR", "Internal: run as the process that exec starts for the program"}},
      exec,
      true};
}

}  // namespace warpscope
