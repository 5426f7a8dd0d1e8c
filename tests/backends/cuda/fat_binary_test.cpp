#include "backends/cuda/fat_binary.h"

#include <gtest/gtest.h>

#include <set>

#include "support/helpers.h"

namespace warpscope::testing {
namespace {

// Each variant has its own kernel, and the only other kernel is `extra`.
void expect_every_variant(std::string_view name, std::string_view extra) {
  const RungBinary binary(name);
  EXPECT_TRUE(binary.module()->machine_code().starts_with("\x50\xed\x55\xba"));
  std::set<std::string> symbols;
  std::set<std::string_view> entries{extra};
  for (const KernelVariant& variant : all_variants()) {
    const std::string& entry = binary.entry_of(variant);
    symbols.insert(variant.symbol());
    entries.insert(entry);
    EXPECT_EQ(entry.find("julia_grid_stride") != std::string::npos, variant.grid_stride) << entry;
    if (!variant.grid_stride && name == "rungs") {
      EXPECT_EQ(name_as_written(entry), variant.symbol());
    }
  }
  EXPECT_EQ(entries.size(), symbols.size() + 1);
  EXPECT_EQ(entries, std::set(binary.entries().begin(), binary.entries().end()));
}

TEST(FatBinary, HasEveryRungUnderTheNameThatIsLookedUp) {
  expect_every_variant("rungs", "only_fma");
  expect_every_variant("instrumented", "find_clock_tick");
}

}  // namespace
}  // namespace warpscope::testing
