// Gives configurations their times: measured, recorded or modelled.
#pragma once

#include <map>

#include "compute/measure.h"
#include "core/bench_row.h"
#include "core/frame_statistics.h"
#include "core/recording.h"

namespace warpscope {

// All of these outlive the Bench.
struct BenchSetup {
  std::shared_ptr<Backend> backend;
  const GpuSpec* target = nullptr;
  const Recording* recording = nullptr;
  // `automatic` takes the recording where it has the launch, and the model where not.
  TimeSource source = TimeSource::measured;

  [[nodiscard]] bool times_a_cpu() const {
    return source == TimeSource::measured && backend->gpu() == nullptr;
  }

  // Null where the launch is to be modelled instead. Throws an InputError if it can be neither.
  [[nodiscard]] const Timing* recorded_time(const LaunchPlan& plan) const;

  bool operator==(const BenchSetup&) const = default;
};

class Bench {
 public:
  Bench(BenchSetup setup, SamplingRule rule) : setup_(std::move(setup)), rule_(rule) {}

  // A configuration that cannot be had gives a row with its error, so a sweep goes on.
  BenchRow run(const Scene& scene, const StopCheck& should_stop = {});

 private:
  Timing time(const LaunchPlan& plan, const StopCheck& should_stop);
  void count(BenchRow& row, const StopCheck& should_stop);
  const Frame& frame_of(const Picture& picture, const StopCheck& should_stop);

  BenchSetup setup_;
  SamplingRule rule_;
  // The whole of one picture, on the host, and its statistics by block and covered size.
  Picture picture_;
  std::shared_ptr<const Frame> frame_;
  std::map<std::array<int, 4>, FrameStatistics> statistics_;
};

}  // namespace warpscope
