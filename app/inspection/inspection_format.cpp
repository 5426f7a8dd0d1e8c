// The binary form of an Inspection, in which a worker sends it.
#include <algorithm>
#include <cmath>

#include "calls/binary_call.h"
#include "inspection/inspection.h"

namespace warpscope {

BINARY_MEMBERS(LaunchFinding, finding, launch)
BINARY_MEMBERS(ProgramReport, failure, compiler_log, hints, is_refused, has_main, kernels, call,
               output, exit_code, launch_count, launches, findings)
BINARY_MEMBERS(LineRuns, runs, is_of_first_block)
BINARY_MEMBERS(Timing, median_ms, low_ms, high_ms, samples, launches, throttled_samples, source,
               device, is_simulated, bottleneck)
BINARY_MEMBERS(KernelAttributes, registers, static_shared_bytes, max_threads_per_block, source)
BINARY_MEMBERS(LaunchResources, attributes, dynamic_shared_bytes)
BINARY_MEMBERS(ScalarField, path, kind, offset, bytes)
BINARY_MEMBERS(SourceType, name, bytes, fields)
BINARY_MEMBERS(ArrayDescription, name, kind, address, count, element, columns)
BINARY_MEMBERS(ArrayContents, description, groups, before, after, never_written, max_reads,
               is_written)
BINARY_MEMBERS(TracedArray, address, bytes, kind, symbol)
BINARY_MEMBERS(BlockTrace, block, arrays, lines, requests, patterns, values, barriers, is_cut_short)
BINARY_MEMBERS(MemoryTrace, arrays, trace)
BINARY_MEMBERS(ArrayImage, address, columns, elements_per_pixel, width, pixels, has_colours, min,
               max)
BINARY_MEMBERS(ArrayImages, images)
BINARY_MEMBERS(ElementTouch, block, thread, line, kind)
BINARY_MEMBERS(ElementTouches, reads, writes, first)
BINARY_MEMBERS(WatchedValue, name, field)
BINARY_MEMBERS(WarpTrace, lines, watched, steps, step_values, values, places, is_cut_short)
BINARY_MEMBERS(WarpInspection, trace, arrays)
BINARY_MEMBERS(BlockSizeResult, grid, block, output, problem, milliseconds, source, occupancy)
BINARY_MEMBERS(BlockSizeSweep, results)
BINARY_MEMBERS(Inspection, report, launch, runs, time, resources, memory, images, element, warp,
               sweep, failures)

namespace {

void require(bool is_possible) {
  if (!is_possible) throw ProtocolError("it sent an invalid trace");
}

template <class Enum>
bool is_named(Enum value) {
  return static_cast<std::size_t>(value) < names_of(value).size();
}

bool is_a_time(double milliseconds) { return milliseconds >= 0 && milliseconds < 1e12; }

void check_shape(Dim3 grid, Dim3 block) {
  require(std::min({grid.x, grid.y, grid.z, block.x, block.y, block.z}) > 0 &&
          std::max({block.x, block.y, block.z}) <= 1024 && block.count() <= 1024 &&
          grid.x <= INT32_MAX && std::max(grid.y, grid.z) <= UINT16_MAX);
}

void check(const LaunchRecord& launch) {
  check_shape(launch.grid, launch.block);
  require(launch.counters && is_named(launch.time_source) && is_a_time(launch.milliseconds));
  require(is_named(launch.bottleneck));
}

void check(const ProgramReport& report) {
  for (const LaunchRecord& launch : report.launches) check(launch);
  for (const auto& [finding, launch] : report.findings)
    require(is_named(finding.kind) && is_named(finding.severity));
  for (const ArgumentSetting& argument : report.call.arguments)
    require(argument.dimensions.size() <= 2);
}

void check(const ScalarField& field) {
  require(field.kind <= ScalarKind::pointer && std::has_single_bit(field.bytes) &&
          field.bytes <= 8);
}

void check(const ArrayDescription& array) {
  require(array.element.bytes > 0 && array.count > 0 && array.count <= UINT32_MAX &&
          array.bytes() <= UINT32_MAX && array.columns <= array.count);
  for (const ScalarField& field : array.element.fields) {
    check(field);
    require(std::uint64_t{field.offset} + field.bytes <= array.element.bytes);
  }
}

void check(const ArrayContents& array) {
  check(array.description);
  const std::uint64_t each = array.description.element.bytes;
  const std::uint64_t bytes =
      each > ArrayContents::max_element_bytes ? 0 : array.groups.size() * ElementGroup::size * each;
  require(array.before.size() == bytes && array.after.size() == bytes &&
          std::ranges::is_sorted(array.groups, {}, &ElementGroup::number));
}

void check(const BlockTrace& trace) {
  for (const TracedLine line : trace.barriers) require(line < trace.lines.size());
  for (const TracedRequest& request : trace.requests) {
    require(request.array < trace.arrays.size() && request.pattern < trace.patterns.size() &&
            request.line < trace.lines.size() && request.phase < trace.phases() &&
            request.kind <= AccessKind::atomic && request.warp < warp_size && request.lanes != 0 &&
            request.bytes > 0 && request.bytes <= 32 &&
            (request.kind == AccessKind::read ||
             request.values + std::size_t{warp_size} * request.bytes <= trace.values.size()));
  }
}

void check(const MemoryTrace& memory) {
  require(memory.arrays.size() == memory.trace.arrays.size());
  for (const ArrayContents& array : memory.arrays) check(array);
  check(memory.trace);
}

void check(const ArrayImage& image) {
  require(image.width > 0 && image.width <= ArrayImage::max_side && image.columns > 0 &&
          image.elements_per_pixel > 0 && !image.pixels.empty() &&
          image.pixels.size() % image.width == 0 &&
          image.pixels.size() / image.width <= ArrayImage::max_side);
}

void check(const WarpInspection& warp) {
  const WarpTrace& trace = warp.trace;
  for (const ArrayDescription& array : warp.arrays) check(array);
  for (const WatchedValue& watched : trace.watched) check(watched.field);
  for (const StepValue& value : trace.step_values)
    require(value.watched < trace.watched.size() && value.values < trace.values.size());
  for (const BlockPlaces& places : trace.places) {
    for (const WarpPlace& place : places)
      require(place.line < trace.lines.size() && place.state <= WarpState::finished);
  }
  for (const WarpStep& step : trace.steps) {
    require(std::uint64_t{step.first_value} + step.value_count <= trace.step_values.size() &&
            step.places < trace.places.size() && step.line < trace.lines.size() &&
            step.kind <= StepKind::end);
  }
}

}  // namespace

std::string encode_inspection(const Inspection& inspection) { return to_binary(inspection); }

Inspection decode_inspection(std::string_view bytes) {
  auto inspection = BinaryReader(bytes).next<Inspection>();
  if (inspection.report) check(*inspection.report);
  if (inspection.launch) check(*inspection.launch);
  if (inspection.memory) check(*inspection.memory);
  if (inspection.warp) check(*inspection.warp);
  if (const auto& time = inspection.time)
    require(is_a_time(time->median_ms) && time->median_ms > 0 && is_named(time->source) &&
            !time->bottleneck);
  if (const auto& resources = inspection.resources) {
    const KernelAttributes& attributes = resources->attributes;
    require(is_named(attributes.source) && attributes.registers >= 0 &&
            attributes.registers <= 255 && attributes.static_shared_bytes >= 0 &&
            attributes.static_shared_bytes < 1 << 24 && resources->dynamic_shared_bytes < 1 << 24);
  }
  if (inspection.images) {
    for (const ArrayImage& image : inspection.images->images) check(image);
  }
  if (inspection.element) {
    for (const ElementTouch& touch : inspection.element->first)
      require(touch.kind <= AccessKind::atomic && touch.thread >= 0);
  }
  if (inspection.sweep) {
    for (const BlockSizeResult& result : inspection.sweep->results) {
      require(result.output <= SweepOutput::failed && is_named(result.source) &&
              is_a_time(result.milliseconds) && std::isfinite(result.occupancy));
    }
  }
  return inspection;
}

std::string encode_trace(const BlockTrace& trace) { return to_binary(trace); }

BlockTrace decode_trace(std::string_view bytes) {
  auto trace = BinaryReader(bytes).next<BlockTrace>();
  check(trace);
  return trace;
}

}  // namespace warpscope
