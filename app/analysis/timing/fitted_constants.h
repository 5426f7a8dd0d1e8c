// The time model's constants that no microbenchmark gives. They were chosen to fit the [[fit]]
// launches of tests/fixtures/time_model/, on an H100 and an H200, and are used for every GPU.
#pragma once

namespace warpscope::fitted {

// The issue slots of a branch, a barrier and an f64 instruction.
constexpr double branch_slots = 2;
constexpr double barrier_slots = 3;
constexpr double f64_slots = 2;
// The share of integer additions and moves that go to the logic pipe.
constexpr double logic_share = 0.7;
// How many plain multiplications take as long as one with a result of 64 bits.
constexpr double wide_multiplication = 3;

// The cycles from a branch until the warp issues again.
constexpr double branch_latency = 12;
// The loads from global memory that the compiler lets one thread have under way.
constexpr double loads_in_flight = 16;
// The cycles until a block may end after its last store.
constexpr double store_latency = 100;
// The latency of DRAM in a real kernel, against that of a lone chain of loads.
constexpr double dram_latency_factor = 1.15;
// A lone SM takes this much longer for a line if its lanes load less than 16 bytes each.
constexpr double narrow_load_factor = 2.3;
// What one attempt costs in the loop that stands for an atomic which shared memory lacks.
constexpr double retry_passes = 7;
constexpr double retry_latency = 80;

// Limits that act at the same time add up as (a^p + b^p)^(1/p). The larger p is, the better they
// overlap.
constexpr double overlap_in_phase = 1.6;
constexpr double overlap_of_pipes = 2.5;
constexpr double overlap_of_units = 16;
constexpr double overlap_of_waiting = 1.9;

// How far the unluckiest SM's work lies above the mean, in standard deviations.
constexpr double imbalance = 1.6;

// A repeated launch finds all of its data in the L2 cache if that takes less than the first share
// of the cache, and none if it takes more than the second.
constexpr double l2_holds_all = 0.7;
constexpr double l2_holds_none = 0.85;
// The share of the L1 cache that holds data which is used again.
constexpr double l1_useful_share = 0.8;

}  // namespace warpscope::fitted
