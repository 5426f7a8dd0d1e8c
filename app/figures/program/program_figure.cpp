#include "figures/program/program_figure.h"

#include <algorithm>

#include "analysis/explain/wording.h"
#include "base/format.h"
#include "draw/scaled_canvas.h"
#include "figures/diagrams/occupancy_diagram.h"
#include "gpu/model_accuracy.h"

namespace warpscope {
namespace {

void draw_launch_occupancy(Canvas& canvas, Box box, const FigureData& data,
                           Hotspots& /*hotspots*/) {
  const auto& [attributes, dynamic_bytes] = *data.inspection.resources;
  const BlockResources block{static_cast<int>(data.inspection.launch->block.count()),
                             attributes.registers,
                             attributes.static_shared_bytes + static_cast<int>(dynamic_bytes)};
  const Message registers =
      attributes.source == Source::modelled
          ? tr_n("{} register per thread (modelled)", "{} registers per thread (modelled)",
                 block.registers)
          : tr_n("{} register per thread (from the compiler)",
                 "{} registers per thread (from the compiler)", block.registers);
  canvas.shortened(box.cut_top(28),
                   tr("A block has {}, {} and {} of shared memory.",
                      tr_n("{} thread", "{} threads", block.threads), registers,
                      format_bytes(block.shared_bytes)),
                   {canvas.colours().text});
  box.cut_top(4);
  draw_occupancy(canvas, box, {data.gpu().capability, data.gpu().sm, block}, 1);
}

template <View view>
void gather_parts(FigureData& data, const Runner& compute) {
  for (const auto& [is_of_versus, request] : wanted_parts(view, data.scene, data.setup)) {
    Inspection& known = is_of_versus ? data.versus_inspection : data.inspection;
    if (known.has(request.part)) continue;
    compute([&](const StopCheck& should_stop) {
      try {
        known.add(data.setup.backend->inspect(request, data.gpu(), should_stop));
      } catch (const Error& error) {
        known.failures[request.part] = error.message();
      }
    });
    // Asking again would only repeat a crash or a long wait.
    if (!known.report) return;
  }
}

// Such as "the code does not compile: line 3: ...".
Message with_first_error(const Message& failure, const ProgramReport& report) {
  const Compilation compilation{.log = report.compiler_log};
  for (const Diagnostic& diagnostic : compilation.diagnostics()) {
    if (diagnostic.is_error) return tr("{}: {}", failure, diagnostic.summary());
  }
  return failure;
}

template <View view>
Message missing_part_reason(const FigureData& data) {
  const ProgramCode& code = data.scene.program.launch.code;
  const Inspection& inspection = data.inspection;
  if (!code) return tr("there is no code yet; open a .cu file, or start from a template");
  const bool has_compiled = inspection.report && inspection.report->failure.empty();
  if (view == View::code_source && (!code.is_trusted || has_compiled)) {
    // Code that has not run, or that launches nothing, is still worth showing.
    const bool wants_launch = code.is_trusted && data.scene.program.launch.number > 1;
    return wants_launch ? inspection.failure_of(InspectedPart::launch) : Message();
  }
  for (const InspectedPart part :
       {InspectedPart::report, InspectedPart::launch, program_figure(view).main_part}) {
    if (!inspection.has(part)) return tr("the code is running");
    const Message failure = inspection.failure_of(part);
    if (!failure.empty())
      return inspection.report ? with_first_error(failure, *inspection.report) : failure;
  }
  return {};
}

template <View view>
Message describe_program(const FigureData& data) {
  const ProgramLaunch& launch = data.scene.program.launch;
  const Inspection& inspection = data.inspection;
  // A comparison names both of its launches itself, and a sweep shows many.
  if (!launch.code || view == View::code_compare) return {};
  if (!inspection.launch || !inspection.report) return verbatim(launch.code.name());
  if (view == View::code_sweep) return tr("{}: {}", launch.code.name(), inspection.launch->kernel);
  if (inspection.report->launch_count == 1)
    return tr("{}: {}", launch.code.name(), launch_text(*inspection.launch));
  return tr("{}, launch {} of {}: {}", launch.code.name(), launch.number,
            inspection.report->launch_count, launch_text(*inspection.launch));
}

template <View view>
Message describe_program_sources(const FigureData& data) {
  if (!data.inspection.launch)
    return data.inspection.report ? Message() : tr("The code has not run.");
  if (view < View::code_sweep || data.time.is_hidden)
    return tr("Counted in the simulator, for {}.", data.gpu().name);
  return tr("Counted in the simulator, for {}. Each time is labelled with its source.",
            data.gpu().name);
}

template <View view>
constexpr FigureType program_type(FigureType special = {}) {
  special.draw = [](Canvas& canvas, Box box, const FigureData& data) {
    ScaledCanvas scaled(canvas, box, {900, 480}, 1.25);
    Hotspots unused;
    program_figure(view).draw(scaled, scaled.area(), data, unused);
  };
  special.gather = gather_parts<view>;
  special.unavailable_reason = missing_part_reason<view>;
  special.subject = describe_program<view>;
  special.sources = describe_program_sources<view>;
  return special;
}

int frames_of(std::size_t count) {
  return static_cast<int>(std::clamp<std::size_t>(count, 2, max_gif_frames));
}

// With more steps than frames, a GIF leaves steps out, so that it still reaches the last one.
int number_at(double moment, std::size_t count) {
  return 1 + static_cast<int>(std::lround(moment * std::max(static_cast<double>(count) - 1, 0.0)));
}

}  // namespace

constexpr FigureType code_source_figure = program_type<View::code_source>({.table = line_table});
constexpr FigureType code_memory_figure = program_type<View::code_memory>(
    {.frames =
         [](const FigureData& data) { return frames_of(data.inspection.memory->trace.phases()); },
     .set_moment =
         [](FigureData& data, double moment) {
           data.scene.program.selection.phase =
               number_at(moment, data.inspection.memory->trace.phases());
         },
     .min_frame_seconds = 1.5});
constexpr FigureType code_warp_figure = program_type<View::code_warp>(
    {.frames =
         [](const FigureData& data) { return frames_of(data.inspection.warp->trace.steps.size()); },
     .set_moment =
         [](FigureData& data, double moment) {
           data.scene.program.selection.step =
               number_at(moment, data.inspection.warp->trace.steps.size());
         },
     .min_frame_seconds = 0.8});
constexpr FigureType code_mapping_figure = program_type<View::code_mapping>();
constexpr FigureType code_occupancy_figure = program_type<View::code_occupancy>();
constexpr FigureType code_sweep_figure =
    program_type<View::code_sweep>({.table = size_sweep_table});
constexpr FigureType code_compare_figure = program_type<View::code_compare>();
constexpr FigureType code_roofline_figure = program_type<View::code_roofline>();

const ProgramFigure& program_figure(View view) {
  using enum InspectedPart;
  static const std::map<View, ProgramFigure> figures{
      {View::code_source, {draw_source_figure, launch, {runs}}},
      {View::code_memory, {draw_memory_figure, memory, {images, element}}},
      {View::code_warp, {draw_step_figure, warp, {}}},
      {View::code_mapping, {draw_thread_mapping, memory, {}}},
      {View::code_occupancy, {draw_launch_occupancy, resources, {}}},
      {View::code_sweep, {draw_size_sweep, sweep, {}}},
      {View::code_compare, {draw_launch_comparison, launch, {time}}},
      {View::code_roofline, {draw_launch_roofline, launch, {time}}}};
  return figures.at(view);
}

ProgramLaunch versus_launch(const ProgramSettings& program) {
  if (program.versus) return *program.versus;
  ProgramLaunch other = program.launch;
  other.number = other.number == 1 ? 2 : other.number - 1;
  return other;
}

std::vector<WantedPart> wanted_parts(View view, const Scene& scene, const BenchSetup& setup) {
  using enum InspectedPart;
  const ProgramSettings& program = scene.program;
  const bool may_measure = setup.source == TimeSource::measured && setup.backend->gpu() != nullptr;
  std::vector<WantedPart> wanted;
  const auto add = [&](InspectedPart part, bool is_of_versus) {
    if ((part == time && !may_measure) || (part == element && !program.selection.element) ||
        (part == images && program.selection.look == ArrayLook::accesses))
      return;
    wanted.push_back(
        {is_of_versus, narrowed({part, is_of_versus ? versus_launch(program) : program.launch,
                                 program.selection, may_measure})});
  };
  if (!program.launch.code) return wanted;
  const ProgramFigure& figure = program_figure(view);
  for (const InspectedPart part : {report, launch}) add(part, false);
  if (figure.main_part != launch) add(figure.main_part, false);
  for (const InspectedPart part : figure.other_parts) add(part, false);
  if (view == View::code_compare || (view == View::code_roofline && program.versus)) {
    for (const InspectedPart part : {report, launch, time}) add(part, true);
  }
  return wanted;
}

Timing time_of(const Inspection& inspection, const GpuSpec& gpu) {
  if (inspection.time) return *inspection.time;
  return modelled_timing(std::max(inspection.launch->milliseconds, 1e-6), gpu.name,
                         inspection.launch->bottleneck);
}

Message source_with_error(const Timing& time) {
  const Message source = tr_data(name_of(time.source));
  return time.source == Source::modelled ? tr("{}, {}", source, describe_model_error(time))
                                         : source;
}

Message launch_text(const LaunchRecord& launch) {
  return arranged("{}<<<{}, {}>>>", launch.kernel, format_shape(launch.grid),
                  format_shape(launch.block));
}

std::uint64_t selected_block(const LaunchRecord& launch, const ProgramSelection& selection) {
  return std::min<std::uint64_t>(selection.block, launch.grid.count() - 1);
}

int selected_thread(const LaunchRecord& launch, const ProgramSelection& selection) {
  return std::min(selection.thread, static_cast<int>(launch.block.count()) - 1);
}

Message block_name(const LaunchRecord& launch, std::uint64_t block) {
  return tr("block {}", format_index(launch.grid.index_of(block), launch.grid));
}

Message thread_name(const LaunchRecord& launch, int thread) {
  return tr("thread {}", format_index(launch.block.index_of(thread), launch.block));
}

Message warp_in_block(const LaunchRecord& launch, int warp, std::uint64_t block) {
  return tr("warp {} of block {}", warp, format_index(launch.grid.index_of(block), launch.grid));
}

Message thread_in_block(const LaunchRecord& launch, int thread, std::uint64_t block) {
  return tr("thread {} of block {}", format_index(launch.block.index_of(thread), launch.block),
            format_index(launch.grid.index_of(block), launch.grid));
}

void select_place(const FindingPlace& place, const LaunchRecord* launch,
                  ProgramSelection& selection) {
  const auto number_in = [](Dim3 index, Dim3 size) {
    const std::uint64_t number = (std::uint64_t{index.z} * size.y + index.y) * size.x + index.x;
    return static_cast<int>(std::min<std::uint64_t>(number, INT32_MAX));
  };
  selection.line = std::max(place.source.line, 0);
  selection.step = selection.phase = 0;
  selection.element.reset();
  if (launch == nullptr || !place.block || !place.thread) return;
  selection.block = number_in(*place.block, launch->grid);
  selection.thread = number_in(*place.thread, launch->block);
  selection.scope = ThreadScope::thread;
}

}  // namespace warpscope
