#pragma once

#include <functional>
#include <ostream>

namespace warpscope {

// Runs the whole program, and returns its exit code. On Windows, the standard streams are first
// joined to the console that started it. If there is none, a failure is shown in a message box.
int run_with_console(const std::function<int(std::ostream& out, std::ostream& errors)>& program);

// True if a child's prompt for a password would wait for ever in a console that nobody sees.
bool are_prompts_hidden();

}  // namespace warpscope
