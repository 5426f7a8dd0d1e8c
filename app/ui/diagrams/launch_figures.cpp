#include "ui/diagrams/launch_figures.h"

#include "core/format.h"
#include "core/mapping.h"
#include "ui/glossary.h"

namespace warpscope {

std::vector<Figure> launch_figures(const LaunchPlan& plan, const FrameStatistics* statistics) {
  const LaunchCounts counts = count_launch(plan);
  std::string efficiency = "…";
  if (statistics != nullptr) {
    const std::optional<double> share = statistics->lane_efficiency();
    efficiency = share ? format_percent(*share) : "–";
  }
  return {
      {"Lane efficiency", efficiency,
       plan.has_fixed_mapping() ? std::string(glossary::lane_efficiency) : why_no_thread(plan)},
      {"Blocks", format_count(counts.blocks), std::string(glossary::grid)},
      {"Threads", format_count(counts.threads), "The threads that the launch starts."},
      {"Wasted threads", counts.threads_outside ? format_count(*counts.threads_outside) : "unknown",
       "Threads that lie outside the image. They fail the bounds test and return at once."},
      {"Empty lanes", format_count(counts.empty_lanes),
       "A block that is no multiple of 32 ends in a partial warp. Its spare lanes have no "
       "thread."}};
}

std::string why_no_thread(const LaunchPlan& plan) {
  if (plan.has_fixed_mapping()) return "No thread reaches this pixel: the grid ends before it.";
  return fmt::format("The kernel {} decides at run time which thread gets which pixel.",
                     plan.variant.kernel->name);
}

}  // namespace warpscope
