#pragma once

#include <string>
#include <vector>

#include "core/kernel_table.h"

namespace warpscope {

// The variant's own file first, then all that it includes from kernels/julia/.
std::vector<std::string> source_files(const Variant& variant);

// Changes with the kernel's code, but not with its comments or its layout.
std::string source_fingerprint(const KernelInfo& kernel);

}  // namespace warpscope
