// Timed configurations for other programs: the same keys in JSON and in CSV.
#pragma once

#include <span>

#include "core/bench_row.h"
#include "core/table.h"

namespace warpscope {

std::string bench_json(std::span<const BenchRow> rows);

// There must be a row.
Table bench_table(std::span<const BenchRow> rows);

}  // namespace warpscope
