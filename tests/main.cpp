#include <gtest/gtest.h>

#include "cli/command_line.h"
#include "platform/console.h"
#include "support/data_messages.h"
#include "support/fake_engine.h"

namespace {

int run_as_warpscope(int argc, char** argv) {
  return warpscope::run_with_console(std::bind_front(warpscope::run_command_line, argc, argv));
}

}  // namespace

// A worker, `exec` and the grader start copies of the running program, so the tests must be able to
// be those.
int main(int argc, char** argv) {
  const std::vector<std::string_view> words(argv, argv + argc);
  if (argc > 1 && words[1] == "worker") {
    const bool is_fake = std::getenv(warpscope::testing::FakeEngines::variable) != nullptr;
    if (is_fake && argc > 2 && words[2] == "--engine") return warpscope::testing::run_fake_engine();
    return run_as_warpscope(argc, argv);
  }
  if (argc > 1 && (words[1] == "exec" || words[1] == "exercise"))
    return run_as_warpscope(argc, argv);
  if (argc > 1 && words[1] == "data-messages") {  // for scripts/translations.sh
    for (const std::string& text : warpscope::testing::data_messages())
      std::cout << fmt::format("tr(R\"~({})~\");\n", text);
    return 0;
  }
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
