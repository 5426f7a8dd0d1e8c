// What is known about a user's program and one of its launches. A worker finds it out, part by
// part.
#pragma once

#include <array>
#include <memory>

#include "analysis/finding.h"
#include "analysis/launch_record.h"
#include "analysis/trace/block_trace.h"
#include "analysis/trace/element_watch.h"
#include "analysis/trace/warp_trace.h"
#include "gpu/gpu_spec.h"
#include "gpu/timing.h"
#include "inspection/program_settings.h"

namespace warpscope {

struct LaunchFinding {
  Finding finding;
  std::uint64_t launch = 0;  // the first that shows it, from 1; 0 for the host's code
};

// One run of the whole code.
struct ProgramReport {
  static constexpr std::size_t max_launches = 1000;
  static constexpr std::size_t max_output_bytes = 1 << 16;

  Message failure;  // why it did not compile, or did not run to its end
  std::string compiler_log;
  std::vector<Message> hints;
  bool is_refused = false;  // a whole program does not compile, or uses what is not supported
  bool has_main = false;
  std::vector<std::string> kernels;  // without a main(), those to choose from
  KernelCall call;                   // and how one of them was launched, with the defaults
  std::string output;                // its start and its end, if it is long
  std::optional<int> exit_code;
  std::uint64_t launch_count = 0;
  std::vector<LaunchRecord> launches;  // the first ones, without their lines
  std::vector<LaunchFinding> findings;
};

// How often threads ran each line.
struct LineRuns {
  std::map<SourceLine, std::uint64_t> runs;
  bool is_of_first_block = false;  // the whole launch would take too long
};

struct LaunchResources {
  KernelAttributes attributes;
  std::uint32_t dynamic_shared_bytes = 0;
};

struct ArrayDescription {
  std::string name;
  MemoryKind kind = MemoryKind::device;
  DeviceAddress address = 0;
  std::uint64_t count = 0;
  SourceType element;
  std::uint64_t columns = 0;  // 0 for a row

  [[nodiscard]] std::uint64_t bytes() const { return count * element.bytes; }
  // Such as "a[5]" or "tile[1][2]", where a row has `row_length` elements.
  [[nodiscard]] std::string element_name(std::uint64_t index, std::uint64_t row_length) const;
};

// Some neighbouring elements of an array outside shared memory.
struct ElementGroup {
  static constexpr std::uint32_t size = 32;

  std::uint32_t number = 0;
  // A bit for each element: when the block starts, and when the launch has ended.
  std::uint32_t unwritten_before = 0;
  std::uint32_t unwritten_after = 0;
  std::array<std::uint16_t, size> reads{};  // in the whole launch
};

struct ArrayContents {
  static constexpr std::uint32_t max_element_bytes = 64;  // larger ones come without values

  ArrayDescription description;
  // Those that the block touches, and all of a small array, in order.
  std::vector<ElementGroup> groups;
  // The values of each group, at the same two times.
  std::vector<std::byte> before;
  std::vector<std::byte> after;
  std::uint64_t never_written = 0;
  std::uint32_t max_reads = 0;
  bool is_written = false;  // by the launch
};

struct MemoryTrace {
  // Inputs come first, then shared arrays, then outputs. The trace's arrays are the same.
  std::vector<ArrayContents> arrays;
  BlockTrace trace;
};

struct ArrayPixel {
  std::array<std::uint8_t, 3> colour{};  // all three are the value's level, unless it has colours
  std::uint8_t is_unwritten = 0;         // one of its elements was never written
  std::uint16_t reads = 0;               // the most among its elements
};

// A whole array after the launch. A pixel of a large one stands for several elements.
struct ArrayImage {
  static constexpr std::uint32_t max_side = 512;

  DeviceAddress address = 0;
  std::uint64_t columns = 0;
  std::uint32_t elements_per_pixel = 1;  // along each side
  std::uint32_t width = 0;
  std::vector<ArrayPixel> pixels;
  bool has_colours = false;
  double min = 0;
  double max = 0;
};

struct ArrayImages {
  std::vector<ArrayImage> images;
};

struct WarpInspection {
  WarpTrace trace;
  std::vector<ArrayDescription> arrays;  // so that a pointer can be shown as an element
};

enum class SweepOutput : std::uint8_t { same, rounded_differently, different, failed };

struct BlockSizeResult {
  Dim3 grid;
  Dim3 block;
  SweepOutput output = SweepOutput::same;  // against that of the chosen block size
  Message problem;
  double milliseconds = 0;
  Source source = Source::modelled;
  double occupancy = 0;
};

struct BlockSizeSweep {
  std::vector<BlockSizeResult> results;
};

enum class InspectedPart {
  report,
  launch,
  runs,
  time,
  resources,
  memory,
  images,
  element,
  warp,
  sweep
};
constexpr std::array<std::string_view, 10> names_of(InspectedPart) {
  return {"report", "launch", "runs",    "time", "resources",
          "memory", "images", "element", "warp", "sweep"};
}

// A part is null until it is known, or if it has a failure.
struct Inspection {
  std::shared_ptr<const ProgramReport> report;
  std::shared_ptr<const LaunchRecord> launch;
  std::shared_ptr<const LineRuns> runs;
  std::shared_ptr<const Timing> time;  // measured on a GPU
  std::shared_ptr<const LaunchResources> resources;
  std::shared_ptr<const MemoryTrace> memory;
  std::shared_ptr<const ArrayImages> images;
  std::shared_ptr<const ElementTouches> element;
  std::shared_ptr<const WarpInspection> warp;
  std::shared_ptr<const BlockSizeSweep> sweep;
  std::map<InspectedPart, Message> failures;

  [[nodiscard]] bool has(InspectedPart part) const;  // or its failure
  [[nodiscard]] Message failure_of(InspectedPart part) const;
  // Takes all that the other one has.
  void add(const Inspection& other);
};

struct InspectionRequest {
  InspectedPart part = InspectedPart::report;
  ProgramLaunch launch;
  ProgramSelection selection;
  bool may_measure = false;  // on the worker's GPU
  int attempt = 0;           // a new number runs the same code again

  bool operator==(const InspectionRequest&) const = default;
};

// Resets what the part does not depend on, so that equal requests have equal answers.
InspectionRequest narrowed(InspectionRequest request);

// A worker and its client must agree on this number, which changes with the structs above.
constexpr int inspection_format = 2;

// The decoders check every index and size, and throw ProtocolError.
std::string encode_inspection(const Inspection& inspection);
Inspection decode_inspection(std::string_view bytes);
std::string encode_trace(const BlockTrace& trace);
BlockTrace decode_trace(std::string_view bytes);

}  // namespace warpscope
