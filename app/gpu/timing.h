#pragma once

#include <optional>
#include <span>

#include "base/message.h"
#include "base/source.h"
#include "gpu/bottleneck.h"

namespace warpscope {

// One timed launch.
struct Sample {
  double milliseconds = 0;
  int launches = 1;           // more than 1 if it was split because of a display's watchdog
  bool is_throttled = false;  // the GPU ran well below its rated clock
  std::optional<Bottleneck> bottleneck;  // only the simulator names one
};

// The time of a launch, and where that number came from.
struct Timing {
  double median_ms = 0;
  double low_ms = 0;  // the quartiles: half of the samples lie between them
  double high_ms = 0;
  int samples = 0;
  int launches = 1;
  int throttled_samples = 0;
  Source source = Source::measured;
  Message device;
  bool is_simulated = false;             // modelled from the simulator's counts
  std::optional<Bottleneck> bottleneck;  // of such a time

  // Half the distance between the quartiles, as a share of the median.
  [[nodiscard]] double spread() const;
};

// Needs at least one sample.
Timing summarise(std::span<const Sample> samples, Message device);

// True when the difference is smaller than the measurement noise.
bool is_tie(const Timing& first, const Timing& second);

// "1.80× faster", "2.00× slower" or "About equal".
Message describe_speed_up(const Timing& timing, const Timing& against);

// Such as "±0.4% over 21 samples, 2 throttled". For a modelled time, it gives the model's error.
Message describe_trust(const Timing& timing);

}  // namespace warpscope
