// The binary form of findings and launches.
#pragma once

#include "analysis/finding.h"
#include "analysis/launch_record.h"
#include "exec/binary_format.h"

namespace warpscope {

BINARY_MEMBERS(SourceLine, file, line, column)
BINARY_MEMBERS(FindingPlace, source, block, thread)
BINARY_MEMBERS(Finding, kind, severity, message, place, other, count, subject)
BINARY_MEMBERS(LaunchCounters, total, lines, max_global_atomics_per_block)
BINARY_MEMBERS(LaunchRecord, kernel, grid, block, milliseconds, time_source, counters, may_overlap,
               bottleneck)
BINARY_MEMBERS(Launch, kernel, grid, block, dynamic_shared_bytes, arguments, is_cooperative)

}  // namespace warpscope
