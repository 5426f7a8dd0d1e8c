// A GPU as JSON, for recordings and workers. The readers throw an InputError, or the library's own
// exception, for a value that is missing or out of range.
#pragma once

#include <limits>
#include <nlohmann/json.hpp>

#include "gpu/gpu_spec.h"

namespace warpscope {

double number_in(const nlohmann::json& value, double min, double max);
int int_in(const nlohmann::json& value, int min, int max = std::numeric_limits<int>::max());

// Reads the object's "calibration", if it has one.
std::map<std::string, double> decode_calibration(const nlohmann::json& json);

nlohmann::json encode_gpu(const GpuSpec& gpu);
GpuSpec decode_gpu(const nlohmann::json& json);

}  // namespace warpscope
