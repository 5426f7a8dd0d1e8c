// The contents of the packets to and from a worker. Each decoder checks every value, and throws
// ProtocolError for a bad one.
#pragma once

#include "document/recording.h"
#include "exec/compilation.h"
#include "exec/packet.h"
#include "inspection/inspection.h"
#include "julia/frame_statistics.h"
#include "julia/kernel_check.h"

namespace warpscope {

// clang-format off
enum class Task {
  describe, compile, render, pixels, statistics, time, trace, ceilings, lab, inspect
};
// clang-format on
constexpr std::array<std::string_view, 10> names_of(Task) {
  return {"describe", "compile", "render",   "pixels", "statistics",
          "time",     "trace",   "ceilings", "lab",    "inspect"};
}

// A request holds all that its task needs, so that even a new worker can answer it.
struct Request {
  Task task = Task::describe;
  LaunchPlan plan;  // for all tasks but describe, ceilings, lab and inspect
  bool smooth = false;
  bool as_launched = false;  // a CPU runs the kernel's own source, not its vector kernel
  bool compress = false;
  double deadline_seconds = 5;  // for one launch of a user's kernel
  Region region;                // for pixels
  ComputeCapability target;     // for compile
  bool wants_listings = false;
  bool wants_calibration = false;  // in place of the ceilings; earlier workers ignore it
  LabPlan lab;
  InspectionRequest inspection;
  // For inspect. With a plan or a lab, it makes the simulator run the kernel.
  std::optional<GpuSpec> simulated_gpu;
};

// A task fills in only its own parts.
struct Answer {
  std::string host;
  Message device;
  std::optional<GpuSpec> gpu;
  Message no_gpu_reason;
  bool has_labs = true;  // the first workers had none
  bool can_inspect = true;
  bool can_simulate = true;

  Compilation compilation;

  std::vector<Sample> samples;  // one for render
  std::optional<std::int64_t> skipped_steps;
  std::optional<KernelCheck> check;
  std::string printed;  // by the kernel
  std::string pixels;   // packed: the preview for render, the region for pixels

  FrameStatistics statistics;
  std::optional<Schedule> schedule;
  std::optional<Ceilings> ceilings;
  std::map<std::string, double> calibration;
  LabResult lab;
  Inspection inspection;
  Message notice;  // that a user's kernel ran with no check of its addresses
};

// The size of the small picture that answers a render.
Int2 preview_size(Int2 picture_size);
// A user's kernel always has escape norms, because they hold the marks of wrong pixels.
bool has_norms(const Request& request);

// Counts stay exact. Of each escape norm, only the twelve bits that the shader reads are kept.
std::string pack_pixels(const HostPlanes& planes, bool compress);
// Throws ProtocolError unless the bytes hold exactly `size` pixels.
HostPlanes unpack_pixels(std::string_view bytes, Int2 size, bool has_norms);

Packet encode_request(const Request& request);
Request decode_request(const Packet& packet);

Packet encode_answer(const Request& request, Answer answer);
Answer decode_answer(const Request& request, Packet packet);

enum class FailureKind { input, memory, fault };
constexpr std::array<std::string_view, 3> names_of(FailureKind) {
  return {"input", "memory", "fault"};
}

Packet encode_failure(FailureKind kind, const Message& text);
// Throws the InputError, OutOfMemory or WorkerFault that the packet stands for.
[[noreturn]] void throw_failure(const Packet& packet);

// A heartbeat, with the time for which the sender may now stay silent.
Packet encode_busy(double seconds);
double decode_busy(const Packet& packet);

}  // namespace warpscope
