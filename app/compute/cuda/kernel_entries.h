// The addresses that cudaLaunchKernel takes. Only the file behind this header needs nvcc.
#pragma once

#include "core/kernel_table.h"

namespace warpscope {

const void* kernel_entry(const Variant& variant);

// hold_stream(long long cycles), for one thread: keeps a stream busy.
const void* hold_stream_entry();

}  // namespace warpscope
