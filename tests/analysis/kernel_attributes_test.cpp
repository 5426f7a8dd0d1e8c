#include "analysis/kernel_attributes.h"

#include <gtest/gtest.h>

#include "gpu/gpu_catalogue.h"
#include "gpu/occupancy.h"
#include "ptx/parser.h"

namespace warpscope {
namespace {

// A kernel in which this many values are live at once.
KernelAttributes attributes_with(int values, const std::string& directives) {
  std::string text = ".version 8.0\n.target sm_80\n.address_size 64\n.visible .entry k() " +
                     directives + " {\n.reg .b32 %r<400>;\n";
  for (int value = 0; value < values; ++value) text += fmt::format("mov.b32 %r{}, 1;\n", value);
  for (int value = 0; value < values; ++value)
    text += fmt::format("add.s32 %r0, %r0, %r{};\n", value);
  return modelled_attributes(default_gpu(), parse_ptx(text + "ret;\n}\n").functions.front(), 0);
}

TEST(ModelledAttributes, RegistersFollowTheCodeAndItsLimits) {
  EXPECT_EQ(attributes_with(30, "").registers, attributes_with(20, "").registers + 10);
  EXPECT_EQ(attributes_with(300, "").registers, 64);  // so that 1024 threads still fit
  EXPECT_EQ(attributes_with(300, "").max_threads_per_block, 1024);
  EXPECT_EQ(attributes_with(300, ".maxnreg 40").registers, 40);
  EXPECT_EQ(attributes_with(300, ".maxntid 16, 8, 1").registers, max_registers_per_thread);
  EXPECT_EQ(attributes_with(300, ".maxntid 16, 8, 1").max_threads_per_block, 128);
  EXPECT_EQ(attributes_with(300, ".maxntid 256, 1, 1 .minnctapersm 2").registers, 128);
}

}  // namespace
}  // namespace warpscope
