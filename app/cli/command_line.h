#pragma once

#include <ostream>

namespace warpscope {

// Returns the exit code: 0 for success, 2 for bad input, 1 for any other failure.
int run_command_line(int argc, char** argv, std::ostream& out, std::ostream& errors);

}  // namespace warpscope
