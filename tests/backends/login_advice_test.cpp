#include "backends/worker/login_advice.h"

#include <gtest/gtest.h>

#include "support/helpers.h"

namespace warpscope::testing {
namespace {

// tests/scripts/ssh_test.sh covers keys, with a real server.
TEST(LoginAdvice, SpeaksOfPasswordsOnlyIfTheServerTakesThem) {
  EXPECT_CONTAINS(login_advice("me@lab: Permission denied (publickey,password).", false).english(),
                  "password only in a terminal");
  EXPECT_CONTAINS(login_advice("me@lab: Permission denied (publickey).", false).english(),
                  "none of your keys");
}

TEST(LoginAdvice, AMissingKeyFileIsNoMissingProgram) {
  const std::string warning =
      "Warning: Identity file id not accessible: No such file or directory.\n";
  EXPECT_TRUE(login_advice(warning + "Connection closed by 10.0.0.1 port 22", false).empty());
  EXPECT_CONTAINS(login_advice(warning + "sh: warpscope: not found", true).english(),
                  "--remote-program");
}

}  // namespace
}  // namespace warpscope::testing
