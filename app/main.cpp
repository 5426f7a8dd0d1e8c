#include <iostream>

#include "cli/command_line.h"

int main(int argc, char** argv) {
  return warpscope::run_command_line(argc, argv, std::cout, std::cerr);
}
