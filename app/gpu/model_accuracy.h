// The errors of the two time models, measured on launches that they were not fitted to.
#pragma once

#include <array>
#include <string_view>

#include "gpu/timing.h"

namespace warpscope {

struct ModelCheck {
  std::string_view gpu;
  double median_error;
  double usual_error;  // nine launches in ten are closer than this
  int launches;
};

// For the built-in Julia kernels. tests/julia/model_test.cpp recomputes it.
constexpr ModelCheck julia_model_check{"NVIDIA H200", 0.032, 0.15, 245};
// For whatever the simulator runs. docs/performance.md says how they were found.
constexpr std::array simulator_model_checks{ModelCheck{"NVIDIA H100 80GB HBM3", 0.074, 0.2, 144},
                                            ModelCheck{"NVIDIA H200", 0.084, 0.22, 144}};

// Null unless the time is modelled, for a GPU on which its model was checked.
const ModelCheck* check_of(const Timing& timing);

// A time from the model of the Julia kernels, or from that of the simulator if there is a
// bottleneck. The quartiles are set to the median error, so that smaller differences count as ties.
Timing modelled_timing(double milliseconds, std::string_view gpu,
                       std::optional<Bottleneck> bottleneck = {});

// Such as "median error 7%".
Message describe_model_error(const Timing& timing);
// One or two sentences on where that error comes from.
Message explain_model_error(const Timing& timing);

}  // namespace warpscope
