#include "cli/command_line.h"
#include "platform/console.h"

int main(int argc, char** argv) {
  return warpscope::run_with_console(std::bind_front(warpscope::run_command_line, argc, argv));
}
