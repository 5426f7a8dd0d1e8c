#include "platform/console.h"

#include <iostream>

namespace warpscope {

int run_with_console(const std::function<int(std::ostream&, std::ostream&)>& program) {
  return program(std::cout, std::cerr);
}

bool are_prompts_hidden() { return false; }

}  // namespace warpscope
