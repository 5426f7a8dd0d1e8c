// What the microbenchmarks and their host agree on.
#pragma once

namespace warpscope {

// The one parameter of every microbenchmark. Each uses the members that it needs.
struct MicrobenchmarkJob {
  unsigned* words;  // all zero, but the compiler cannot know that
  unsigned mask;    // an index wraps around at mask + 1 words
  unsigned stride;  // in words, from one thread to the next
  unsigned step;    // in words, from one load of a chain to the next
  int trips;
};

// A trip of a microbenchmark's loop repeats its operation this many times.
constexpr int operations_per_trip = 64;
// In the kernels that stream through memory, each thread makes this many accesses.
constexpr int accesses_per_thread = 8;

}  // namespace warpscope
