#include "analysis/timing/folding.h"

#include <gtest/gtest.h>

#include "ptx/parser.h"

namespace warpscope {
namespace {

// The machine instructions of a kernel with this body, without its `ret`.
float instructions_in(const std::string& body) {
  const PtxModule module = parse_ptx(
      ".version 8.0\n.target sm_80\n.address_size 64\n.visible .entry k() {\n.reg .b32 %r<9>;\n"
      ".reg .b64 %rd<9>;\n.reg .f32 %f<9>;\n.reg .pred %p<9>;\n.shared .align 4 .b8 tile[4096];\n" +
      body + "ret;\n}\n");
  const PtxFunction& kernel = module.functions.front();
  float count = -1;
  for (const FoldedInstruction& folded : fold_instructions(kernel, DataFlow(kernel)))
    count += folded.expansion.instructions();
  return count;
}

TEST(Folding, AnIndexAndItsBaseTakeOneInstruction) {
  EXPECT_EQ(instructions_in("cvta.to.global.u64 %rd1, %rd0; mul.wide.s32 %rd2, %r1, 4;"
                            "add.s64 %rd3, %rd1, %rd2; ld.global.f32 %f1, [%rd3];"),
            2);
}

TEST(Folding, AProductJoinsASumUnlessItsRoundingIsStated) {
  EXPECT_EQ(instructions_in("mul.f32 %f2, %f0, %f1; add.f32 %f3, %f2, %f0;"), 1);
  EXPECT_EQ(instructions_in("mul.rn.f32 %f2, %f0, %f1; add.f32 %f3, %f2, %f0;"), 2);
}

TEST(Folding, ADivisorIsInvertedOnce) {
  const float one = instructions_in("div.u32 %r3, %r1, %r0;");
  EXPECT_GT(one, 15);
  EXPECT_LT(instructions_in("div.u32 %r3, %r1, %r0; div.u32 %r4, %r2, %r0;"), 1.6 * one);
  EXPECT_EQ(instructions_in("div.u32 %r3, %r1, %r0; rem.u32 %r4, %r1, %r0;"), one + 1);
}

TEST(Folding, NeighbouringSharedLoadsMergeOnlyIfTheyAreAligned) {
  const auto with_row_bytes = [](int bytes) {
    return instructions_in("mov.u32 %r0, %tid.x; mov.u32 %r1, tile; mad.lo.s32 %r2, %r0, " +
                           std::to_string(bytes) +
                           ", %r1; ld.shared.f32 %f0, [%r2]; ld.shared.f32 %f1, [%r2+4];"
                           "ld.shared.f32 %f2, [%r2+8]; ld.shared.f32 %f3, [%r2+12];");
  };
  EXPECT_EQ(with_row_bytes(128), 3);
  EXPECT_EQ(with_row_bytes(136), 4);
  EXPECT_EQ(with_row_bytes(132), 6);
}

TEST(Folding, AShortBranchBecomesAPredicate) {
  EXPECT_EQ(instructions_in("@%p0 bra after; st.global.f32 [%rd0], %f0; after:"), 1);
  EXPECT_EQ(instructions_in("@%p0 bra after; bar.sync 0; after:"), 2);
}

}  // namespace
}  // namespace warpscope
