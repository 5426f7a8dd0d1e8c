// Puts a call of an address test before each memory access of a module.
#pragma once

#include "ptx/module.h"

namespace warpscope {

// Throws CannotGuard if a valid access might fail its test. The result has no line information.
PtxModule with_address_tests(const Module& module);

}  // namespace warpscope
