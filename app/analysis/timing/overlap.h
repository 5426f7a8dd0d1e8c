#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace warpscope {

// The time of activities that run side by side. The longest dominates, but each adds something.
// `overlap` is 1 if they take turns, and infinite if they never disturb each other.
inline double overlapped(std::span<const double> times, double overlap) {
  const double longest = std::ranges::max(times);
  if (longest <= 0) return 0;
  double sum = 0;
  for (const double time : times) {
    if (time > 0) sum += std::pow(time / longest, overlap);
  }
  return longest * std::pow(sum, 1 / overlap);
}

inline double overlapped(double first, double second, double overlap) {
  return overlapped(std::array{first, second}, overlap);
}

}  // namespace warpscope
