#include "gfx/interop_advice.h"

#include <gtest/gtest.h>

#include "support/helpers.h"

namespace warpscope::testing {
namespace {

TEST(InteropAdvice, NamesPrimeOnlyWhereItExists) {
  EXPECT_CONTAINS(interop_advice(OperatingSystem::native_linux).english(), "PRIME");
  for (const OperatingSystem system : {OperatingSystem::wsl, OperatingSystem::windows})
    EXPECT_EQ(interop_advice(system).english().find("PRIME"), std::string::npos);
}

}  // namespace
}  // namespace warpscope::testing
