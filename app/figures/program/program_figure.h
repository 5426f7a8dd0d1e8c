// What the figures of the Code workspace share. Each is in the file of its name.
#pragma once

#include <functional>
#include <vector>

#include "figures/figure_type.h"

namespace warpscope {

// What a click at one spot would select, and what the spot shows.
struct Pick {
  std::function<void(ProgramSelection&)> select;  // empty if there is nothing
  Message tip;
};

struct Hotspot {
  std::string name;
  Box box;
  std::function<Pick(Vec2)> pick;
};

using Hotspots = std::vector<Hotspot>;

// A figure is drawn only once its launch and its first part are known.
struct ProgramFigure {
  void (*draw)(Canvas&, Box, const FigureData&, Hotspots&);
  InspectedPart main_part;
  std::vector<InspectedPart> other_parts;
};

const ProgramFigure& program_figure(View view);

void draw_source_figure(Canvas& canvas, Box box, const FigureData& data, Hotspots& hotspots);
void draw_memory_figure(Canvas& canvas, Box box, const FigureData& data, Hotspots& hotspots);
void draw_step_figure(Canvas& canvas, Box box, const FigureData& data, Hotspots& hotspots);
void draw_thread_mapping(Canvas& canvas, Box box, const FigureData& data, Hotspots& hotspots);
void draw_size_sweep(Canvas& canvas, Box box, const FigureData& data, Hotspots& hotspots);
void draw_launch_comparison(Canvas& canvas, Box box, const FigureData& data, Hotspots& hotspots);
void draw_launch_roofline(Canvas& canvas, Box box, const FigureData& data, Hotspots& hotspots);

Table line_table(const FigureData& data);
Table size_sweep_table(const FigureData& data);
// The index of the selected step. The trace must have steps.
std::size_t selected_step(const WarpTrace& trace, const ProgramSelection& selection);

struct WantedPart {
  bool is_of_versus = false;
  InspectionRequest request;  // narrowed
};

// What the view's figure needs, in the order in which to ask for it.
std::vector<WantedPart> wanted_parts(View view, const Scene& scene, const BenchSetup& setup);

// Side A of the comparison: the pinned launch, or else the launch before this one.
ProgramLaunch versus_launch(const ProgramSettings& program);

// Measured if it could be, and else modelled. The inspection must have its launch.
Timing time_of(const Inspection& inspection, const GpuSpec& gpu);
// "measured", or such as "modelled, median error 7%".
Message source_with_error(const Timing& time);

// Such as "transpose<<<4×4, 16×16>>>".
Message launch_text(const LaunchRecord& launch);

// The selection's numbers, brought into the launch.
std::uint64_t selected_block(const LaunchRecord& launch, const ProgramSelection& selection);
int selected_thread(const LaunchRecord& launch, const ProgramSelection& selection);
// Such as "block (1, 2)" and "thread 7".
Message block_name(const LaunchRecord& launch, std::uint64_t block);
Message thread_name(const LaunchRecord& launch, int thread);
// Such as "warp 1 of block 3".
Message warp_in_block(const LaunchRecord& launch, int warp, std::uint64_t block);
Message thread_in_block(const LaunchRecord& launch, int thread, std::uint64_t block);
// Selects a finding's line, and its thread if it has one.
void select_place(const FindingPlace& place, const LaunchRecord* launch,
                  ProgramSelection& selection);

}  // namespace warpscope
