#include "exec/programs/program_run.h"

#include <algorithm>
#include <cstdio>
#include <iostream>

#include "analysis/report/finding_text.h"
#include "base/stopwatch.h"
#include "exec/compile_watch.h"
#include "exec/devices/cuda_device.h"
#include "exec/devices/kernel_rig.h"
#include "exec/devices/simulated_device.h"
#include "exec/programs/compiler_hints.h"
#include "exec/programs/hosted/hosted_program.h"
#include "exec/programs/native/native_program.h"
#include "platform/native_code.h"
#include "platform/output_file.h"
#include "platform/standard_streams.h"

namespace warpscope {
namespace {

// What the program has printed so far comes first.
void show_on_standard_error(std::string_view text) {
  if (text.empty()) return;
  std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void show_note(const Message& note) {
  show_on_standard_error(fmt::format("warpscope: {}\n", note.english()));
}

std::unique_ptr<Device> open_first_gpu() {
  try {
    return make_cuda_device(0);
  } catch (const InputError& error) {
    throw InputError(
        "--backend cuda needs an NVIDIA GPU, but {}; remove the option to use the simulator",
        error.message());
  }
}

}  // namespace

ProgramRun::ProgramRun(ProgramRequest request, const std::filesystem::path& folder)
    : request_(std::move(request)),
      folder_(folder),
      journal_(folder),
      progress_(are_errors_on_terminal()) {}

void ProgramRun::run() {
  try {
    if (request_.backend == ProgramBackend::cuda) {
      device_ = open_first_gpu();
      request_.gpu = device_->gpu();
    }
    simulator_ = std::make_unique<Simulator>(
        request_.gpu,
        std::min<std::uint64_t>(max_simulated_memory_bytes, request_.gpu.memory_bytes));
    compile();
    start_runtime();
    std::filesystem::path name = request_.sources.files.front();
    request_.arguments.insert(request_.arguments.begin(), path_text(name.replace_extension()));
    end(program_->run(*runtime_, request_.arguments));
  } catch (const std::exception& failure) {
    fail(failure);
  }
}

void ProgramRun::compile() {
  std::optional<WorkingFolder> beside_sources;
  if (request_.snapshots) beside_sources.emplace(request_.snapshots->source_folder);
  try {
    program_ = compile_with_chosen_compiler(
        {.has_checks = request_.has_checks,
         .on_finding = std::bind_front(&ProgramRun::add_finding, this),
         .on_compiler_log = std::bind_front(&ProgramRun::show_compiler_log, this),
         .end_process = std::bind_front(&ProgramRun::end, this),
         .fail_process = std::bind_front(&ProgramRun::fail, this)});
  } catch (const InputError&) {
    for (const Message& hint : hints_)
      show_on_standard_error(fmt::format("hint: {}\n", hint.english()));
    throw;
  }
}

std::unique_ptr<Program> ProgramRun::compile_with_chosen_compiler(ProgramOptions options) {
  try {
    if (request_.compiler != ProgramCompiler::nvrtc) nvcc_ = Nvcc::find(request_.gpu.capability);
  } catch (const InputError&) {
    if (request_.compiler == ProgramCompiler::nvcc) throw;
  }
  const CompileWatch watch(compile_limits(nvcc_ ? nvcc_seconds : nvrtc_seconds),
                           [this](const Message& reason) {
                             // The lock is kept, so the compiler's own failure is never shown.
                             mutex_.lock();
                             journal_.write(ProgramFailure{reason, true});
                           });
  return nvcc_ ? compile_native_program(request_.sources, *nvcc_, folder_, std::move(options))
               : compile_hosted_program(request_.sources, *simulator_, std::move(options));
}

void ProgramRun::show_compiler_log(std::string_view log) {
  const std::lock_guard lock(mutex_);
  if (request_.snapshots)
    return journal_.write(CompilerLog{shortened_log(log), compiler_hints(log)});
  show_on_standard_error(shortened_log(log));
  std::ranges::move(compiler_hints(log), std::back_inserter(hints_));
}

void ProgramRun::start_runtime() {
  const auto on_finding = std::bind_front(&ProgramRun::add_finding, this);
  const auto on_progress = [this, clock = Stopwatch()](const Launch& launch, std::uint64_t blocks) {
    const std::lock_guard lock(mutex_);
    show_on_standard_error(progress_.update(launch, blocks, clock.elapsed_ms() / 1000));
  };
  if (!device_) {
    SimulatedDeviceOptions options{.has_checks = request_.has_checks,
                                   .is_repeatable = request_.is_repeatable,
                                   .on_finding = on_finding};
    if (request_.max_warp_instructions > 0)
      options.max_warp_instructions = request_.max_warp_instructions;
    if (request_.snapshots) {
      options.before_launch = std::bind_front(&ProgramRun::save_snapshot, this);
    } else {
      options.on_progress = on_progress;
    }
    device_ = make_simulated_device(*simulator_, *program_, std::move(options));
  }
  // A simulated `main` has one thread, and nothing may run beside it.
  std::function<void(const std::exception&)> on_background_failure;
  if (nvcc_) on_background_failure = std::bind_front(&ProgramRun::fail, this);
  runtime_ = std::make_unique<Runtime>(
      *device_, *program_,
      RuntimeOptions{.has_checks = request_.has_checks,
                     .on_finding = on_finding,
                     .on_launch = std::bind_front(&ProgramRun::add_launch, this),
                     .on_note = show_note,
                     .on_background_failure = on_background_failure});
}

void ProgramRun::save_snapshot(const std::function<LaunchSnapshot()>& take) {
  const bool has_room =
      ++launches_ <= SnapshotChoice::max_launches && snapshot_bytes_ < SnapshotChoice::max_bytes;
  if (!has_room && launches_ != request_.snapshots->wanted_launch) return;
  const LaunchSnapshot snapshot = take();
  snapshot_bytes_ += snapshot.reachable_bytes;
  if (snapshot_bytes_ <= SnapshotChoice::max_bytes ||
      launches_ == request_.snapshots->wanted_launch)
    write_snapshot(snapshot_file(folder_, launches_), snapshot);
}

void ProgramRun::add_launch(LaunchRecord launch) {
  const std::lock_guard lock(mutex_);
  show_on_standard_error(progress_.end_launch());
  journal_.write(std::move(launch));
}

void ProgramRun::add_finding(const Finding& finding) {
  const std::lock_guard lock(mutex_);
  journal_.write(finding);
  if (findings_.add(finding) && !request_.snapshots)
    show_on_standard_error(progress_.end_launch() + finding_text(finding, *program_));
}

void ProgramRun::end(std::optional<int> exit_code) {
  try {
    runtime_->finish(exit_code.has_value());
  } catch (const std::exception& failure) {
    fail(failure);
  }
  end_with(EndOfProgram{exit_code});
}

void ProgramRun::fail(const std::exception& failure) {
  const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&failure) != nullptr;
  Message reason =
      lacks_memory ? tr("this computer has too little memory for the program; use a smaller size")
                   : message_of(failure);
  if (!can_run_native_code() && reason.english().ends_with("install nvcc"))
    reason = tr("{}, with Warpscope for Linux, on Linux or in WSL2", reason);
  end_with(ProgramFailure{reason, dynamic_cast<const InputError*>(&failure) != nullptr});
}

void ProgramRun::end_with(const JournalEntry& entry) {
  mutex_.lock();
  show_on_standard_error(progress_.end_launch());
  std::cout.flush();
  std::fflush(nullptr);
  try {
    journal_.write(entry);
  } catch (const Error& error) {
    show_note(error.message());
    std::_Exit(1);
  }
  std::_Exit(0);
}

}  // namespace warpscope
