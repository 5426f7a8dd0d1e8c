// The speeds of a GPU's parts, from which the time of any kernel is modelled.
#pragma once

#include <array>
#include <utility>

#include "gpu/gpu_spec.h"

namespace warpscope {

// Cycles are those of the GPU's rated clock. A rate in bytes counts those read and those written.
struct Calibration {
  double launch_us = 0;         // what two events measure around a kernel that does nothing
  double queued_launch_us = 0;  // what each further launch between those events adds
  double submit_us = 0;         // how long the host takes to queue a launch

  double block_start_cycles = 0;    // from one block's start to the next, on any SM
  double block_replace_cycles = 0;  // from a block's end until the next one runs in its place
  double warp_start_cycles = 0;     // what each warp of the block adds to that

  // For how long one warp's instruction keeps a part of a whole SM busy.
  double f32_cycles = 0;
  double f64_cycles = 0;
  double logic_cycles = 0;     // comparisons, shifts and bitwise operations
  double multiply_cycles = 0;  // of integers
  double special_cycles = 0;   // roots, exponentials, sines and conversions
  double shuffle_cycles = 0;
  double shared_pass_cycles = 0;
  double shared_atomic_cycles = 0;  // for each pass
  double constant_cycles = 0;       // for each address
  double l1_request_cycles = 0;

  // The cycles until an instruction's result can be used.
  double f32_latency = 0;
  double f64_latency = 0;
  double special_latency = 0;
  double shared_latency = 0;
  double barrier_latency = 0;
  double l1_latency = 0;
  double l2_latency = 0;
  double dram_latency = 0;

  // For how long an access to a line of 128 bytes keeps an SM's share of the L2 cache busy.
  double l2_load_line_cycles = 0;
  double l2_load_sector_cycles = 0;  // if only one sector of the line is used
  double l2_store_line_cycles = 0;
  double l2_store_sector_cycles = 0;
  double l2_atomic_line_cycles = 0;
  double l2_atomic_sector_cycles = 0;
  double lone_sm_line_cycles = 0;  // a load of a line, if the other SMs leave the cache alone
  double same_address_cycles = 0;  // from one atomic on an address to the next
  double same_float_cycles = 0;    // the same, for adding floats
  double same_line_cycles = 0;     // from one sector of atomics to the next one near it

  double dram_load_bytes_per_second = 0;
  double dram_store_bytes_per_second = 0;
  double dram_copy_bytes_per_second = 0;
  double dram_scattered_loads_per_second = 0;

  double copy_us = 0;  // a copy of a few bytes between the host and the device
  double pinned_to_device_bytes_per_second = 0;
  double pinned_to_host_bytes_per_second = 0;
  double pageable_to_device_bytes_per_second = 0;
  double pageable_to_host_bytes_per_second = 0;
};

// By the names that recordings give them.
constexpr auto calibration_values = std::to_array<std::pair<const char*, double Calibration::*>>({
    {"launch_us", &Calibration::launch_us},
    {"queued_launch_us", &Calibration::queued_launch_us},
    {"submit_us", &Calibration::submit_us},
    {"block_start_cycles", &Calibration::block_start_cycles},
    {"block_replace_cycles", &Calibration::block_replace_cycles},
    {"warp_start_cycles", &Calibration::warp_start_cycles},
    {"f32_cycles", &Calibration::f32_cycles},
    {"f64_cycles", &Calibration::f64_cycles},
    {"logic_cycles", &Calibration::logic_cycles},
    {"multiply_cycles", &Calibration::multiply_cycles},
    {"special_cycles", &Calibration::special_cycles},
    {"shuffle_cycles", &Calibration::shuffle_cycles},
    {"shared_pass_cycles", &Calibration::shared_pass_cycles},
    {"shared_atomic_cycles", &Calibration::shared_atomic_cycles},
    {"constant_cycles", &Calibration::constant_cycles},
    {"l1_request_cycles", &Calibration::l1_request_cycles},
    {"f32_latency", &Calibration::f32_latency},
    {"f64_latency", &Calibration::f64_latency},
    {"special_latency", &Calibration::special_latency},
    {"shared_latency", &Calibration::shared_latency},
    {"barrier_latency", &Calibration::barrier_latency},
    {"l1_latency", &Calibration::l1_latency},
    {"l2_latency", &Calibration::l2_latency},
    {"dram_latency", &Calibration::dram_latency},
    {"l2_load_line_cycles", &Calibration::l2_load_line_cycles},
    {"l2_load_sector_cycles", &Calibration::l2_load_sector_cycles},
    {"l2_store_line_cycles", &Calibration::l2_store_line_cycles},
    {"l2_store_sector_cycles", &Calibration::l2_store_sector_cycles},
    {"l2_atomic_line_cycles", &Calibration::l2_atomic_line_cycles},
    {"l2_atomic_sector_cycles", &Calibration::l2_atomic_sector_cycles},
    {"lone_sm_line_cycles", &Calibration::lone_sm_line_cycles},
    {"same_address_cycles", &Calibration::same_address_cycles},
    {"same_float_cycles", &Calibration::same_float_cycles},
    {"same_line_cycles", &Calibration::same_line_cycles},
    {"dram_load_bytes_per_second", &Calibration::dram_load_bytes_per_second},
    {"dram_store_bytes_per_second", &Calibration::dram_store_bytes_per_second},
    {"dram_copy_bytes_per_second", &Calibration::dram_copy_bytes_per_second},
    {"dram_scattered_loads_per_second", &Calibration::dram_scattered_loads_per_second},
    {"copy_us", &Calibration::copy_us},
    {"pinned_to_device_bytes_per_second", &Calibration::pinned_to_device_bytes_per_second},
    {"pinned_to_host_bytes_per_second", &Calibration::pinned_to_host_bytes_per_second},
    {"pageable_to_device_bytes_per_second", &Calibration::pageable_to_device_bytes_per_second},
    {"pageable_to_host_bytes_per_second", &Calibration::pageable_to_host_bytes_per_second},
});

// Takes the GPU's own measurements, or else the built-in ones of a GPU with its name. Otherwise it
// scales those of an H100 by the two GPUs' published figures.
Calibration calibration_of(const GpuSpec& gpu);

// False if calibration_of() has to scale.
bool is_calibrated(const GpuSpec& gpu);

// How many times slower than f32 arithmetic its f64 arithmetic is.
int f64_slowdown(const GpuSpec& gpu);

}  // namespace warpscope
