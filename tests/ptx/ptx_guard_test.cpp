#include "ptx/ptx_guard.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/error.h"
#include "base/parse.h"
#include "ptx/parser.h"
#include "ptx/printer.h"
#include "support/helpers.h"

namespace warpscope::testing {
namespace {

// Empty if the text is refused, or cannot be guarded.
std::string guard_ptx(std::string_view text, const std::string& kernel) {
  try {
    const Module module(parse_ptx(text), among_files({{std::string(user_file_name)}}));
    return print_ptx(guard_kernel(module, kernel));
  } catch (const InputError&) {
    return "";
  }
}

std::string module_with(std::string_view body, std::string_view before = "") {
  return fmt::format(R"(// Generated; {{ not code
.version 8.0
.target sm_50
.address_size 64
{}
.visible .entry mine(
  .param .u64 mine_param_0
)
{{
  .reg .b64 %rd<9>;
  ld.param.u64 %rd1, [mine_param_0];
  {}
  ret;
}}
.file 1 "/home/ada/kernel.cu"
.file 2 "/home/ada/not-kernel.cu"
.section .debug_str
{{
$L__info_string0:
.b8 102,0
}}
)",
                     before, body);
}

std::string guarded(std::string_view body, std::string_view before = "") {
  return guard_ptx(module_with(body, before), "mine");
}

std::string test_named(const std::string& ptx, std::string_view name) {
  const std::size_t start = ptx.rfind(fmt::format(".func warpscope_{}(", name));
  return ptx.substr(start, ptx.find("\n}", start) - start);
}

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

TEST(PtxGuard, EachAccessFollowsATestOfItsSpaceAndSize) {
  for (const auto& [access, test, bytes] : std::vector<std::tuple<std::string, std::string, int>>{
           {"ld.global.nc.L2::128B.v4.f32 {%f1, %f2, %f3, %f4}, [%rd1];", "global_read", 16},
           {"ldu.global.f64 %fd1, [%rd1];", "global_read", 8},
           {"st.volatile.u8 [%rd1], %rs1;", "generic_write", 1},
           {"st.global .v2 .u16 [%rd1], {%rs1, %rs2};", "global_write", 4},
           {"atom.cas.b64 %rd2, [%rd1], %rd3, %rd4;", "generic_update", 8},
           {"red.global.add.noftz.f16x2 [%rd1], %r1;", "global_update", 4},
           {"atom.shared::cta.add.u32 %r1, [%r2], 1;", "shared_update", 4},
           {"ld.const.s16 %rs1, [%rd1];", "const_read", 2}}) {
    const std::string ptx = guarded(access);
    const std::size_t call =
        ptx.find(fmt::format("call warpscope_{}, (%warpscope_address, {},", test, bytes));
    ASSERT_NE(call, std::string::npos) << access;
    EXPECT_EQ(ptx.find(replaced(access, " .", ".")), ptx.find("\n\t", call) + 2) << access;
    EXPECT_CONTAINS(test_named(ptx, test), "call warpscope_record");
  }
}

TEST(PtxGuard, TheTestHasTheAccessesPredicateAndOffset) {
  const std::string ptx = guarded("AGAIN: @!%p1 st.global.u32 [%rd1+-4], 0;");
  EXPECT_CONTAINS(ptx, "@!%p1 call warpscope_global_write");
  EXPECT_CONTAINS(ptx, "%warpscope_address, -4;");
  EXPECT_LT(ptx.find("AGAIN:"), ptx.find("@!%p1 call"));
}

TEST(PtxGuard, ParametersTexturesAndCommentsAreLeftAlone) {
  const std::string ptx = guarded(
      "tex.1d.v4.s32.s32 {%r1,%r2,%r3,%r4}, [%rd1, {%r5}]; // st.u32 [%rd1], 0;\n"
      "/* ld.u32 %r1, [%rd1]; */ prefetch.global.L2 [%rd1];");
  EXPECT_CONTAINS(ptx, "tex.1d");
  EXPECT_FALSE(has(ptx, "call"));
}

TEST(PtxGuard, AnInlinedAccessHasTheLineOfTheUsersCall) {
  const std::string ptx = guarded(R"(.loc 1 12 3
    st.global.u8 [%rd1], 0;
    .loc 2 50 5, function_name $L__info_string0, inlined_at 1 17 2
    .loc 2 30 3, function_name $L__info_string0, inlined_at 2 50 5
    st.global.u16 [%rd1], 0;
    .loc 1 0 3
    st.global.u32 [%rd1], 0;
    .loc 2 8 1
    st.global.u64 [%rd1], 0;)");
  for (const char* size_and_line : {"1, 12)", "2, 17)", "4, 17)", "8, 0)"})
    EXPECT_CONTAINS(ptx, fmt::format("(%warpscope_address, {}", size_and_line));
}

TEST(PtxGuard, AnAccessMayReachOnlyTheVariablesOfItsSpace) {
  const std::string ptx = guarded(R"(.local .align 4 .b8 __local_depot0[40];
    .shared .align 4 .b8 tile[126];
    ld.shared.u32 %r1, [dynamic+4];
    ld.global.u32 %r1, [table];
    ld.const.u32 %r1, [weights];
    ld.u32 %r1, [%rd1];
    st.u32 [%rd1], 0;)",
                                  R"(.global .align 4 .u32 table[3][5] = {{1}, {2}};
    .const .align 4 .b8 weights[32];
    .extern .shared .align 16 .b8 dynamic[];)");
  const std::string shared = test_named(ptx, "shared_read");
  EXPECT_CONTAINS(shared, "%size, 128;");
  EXPECT_CONTAINS(shared, "%dynamic_smem_size");
  EXPECT_FALSE(has(shared, "table") || has(shared, guard_buffers_name));
  EXPECT_LT(ptx.find(".b8 tile[126];"), ptx.find(shared));
  EXPECT_CONTAINS(test_named(ptx, "global_read"), "%size, 60;");
  EXPECT_FALSE(has(test_named(ptx, "global_read"), "tile"));
  for (const char* name : {"tile", "table", "weights", "%start, %frame", "warpscope_buffers"})
    EXPECT_CONTAINS(test_named(ptx, "generic_read"), name);
  EXPECT_FALSE(has(test_named(ptx, "generic_write"), "weights"));
  EXPECT_CONTAINS(ptx, "%warpscope_frame, 40)");
}

TEST(PtxGuard, CalledFunctionsAreGuardedAndOtherKernelsDropped) {
  const std::string ptx = guarded("call.uni helper, ();", R"(
    .extern .func (.param .b64 block) malloc(.param .b64 bytes);
    .shared .align 4 .b8 others_tile[64];
    .func helper() { st.global.u32 [%rd1], 0; ret; }
    .visible .entry other() { st.shared.u32 [others_tile], 0; call (a), malloc, (b); })");
  EXPECT_CONTAINS(ptx, "call warpscope_global_write");
  EXPECT_FALSE(has(ptx, "other") || has(ptx, "malloc"));
}

TEST(PtxGuard, PrintfIsSilent) {
  const std::string ptx =
      guarded("call.uni (retval0),\nvprintf,\n(param0, param1);",
              ".extern .func (.param .b32 count) vprintf(.param .b64 a, .param .b64 b);");
  EXPECT_CONTAINS(ptx, "call.uni (retval0), warpscope_printf,");
  EXPECT_FALSE(has(ptx, "vprintf"));
}

TEST(PtxGuard, AnyBlockThatFitsTheKernelFitsItsCopy) {
  EXPECT_CONTAINS(guarded(""), ".maxnreg 64");
  const std::string bounded =
      guard_ptx(replaced(module_with(""), ")\n{", ")\n.maxntid 256, 1, 1\n{"), "mine");
  EXPECT_CONTAINS(bounded, ".maxntid 256");
  EXPECT_FALSE(has(bounded, ".maxnreg"));
}

TEST(PtxGuard, UnsupportedPtxGivesNoCopy) {
  EXPECT_EQ(
      guarded("call (a), malloc, (b);", ".extern .func (.param .b64 a) malloc(.param .b64 b);"),
      "");
  for (const char* body : {"alloca.u64 %rd2, 16;", "cvta.param.u64 %rd2, %rd1;",
                           "ld.global.novel %r1, [%rd1];", ".local .b32 one, two;", "{"}) {
    EXPECT_EQ(guarded(body), "") << body;
  }
  EXPECT_EQ(guard_ptx(module_with(""), "another"), "");
}

TEST(PtxGuard, DamagedTextIsSurvived) {
  const std::string whole = module_with(".loc 1 2 3\n@%p1 st.u32 [table+4], 0; /* */",
                                        ".global .align 4 .b8 table[8] = {1};");
  for (std::size_t at = 0; at < whole.size(); ++at) {
    EXPECT_NO_THROW(guard_ptx(whole.substr(0, at), "mine"));
    EXPECT_NO_THROW(guard_ptx(whole.substr(0, at) + whole.substr(at + 1), "mine"));
  }
}

TEST(PtxGuard, AListingLosesOnlyItsLineInformation) {
  EXPECT_EQ(
      without_line_information("{\n\t.local .b8 a[4];\n\t.loc\t1 2 3\n\tret;\n}\n"
                               "\t.file\t1 \"kernel.cu\"\n\t.section\t.debug_str\n\t{\n\t}\n"),
      "{\n\t.local .b8 a[4];\n\tret;\n}\n");
  EXPECT_EQ(without_line_information(""), "");
}

TEST(PtxGuard, AFaultIsDescribedInWords) {
  MemoryFault fault{.address = std::uint64_t{1} << 40,
                    .reason = MemoryFault::Reason::outside,
                    .action = MemoryFault::Action::write,
                    .bytes = 4,
                    .line = 12,
                    .block = {3, 0},
                    .thread = {5, 1}};
  EXPECT_EQ(fault.message().english(),
            "illegal memory access: line 12 writes 4 bytes outside every buffer, in block (3, 0), "
            "thread (5, 1)");
  fault.address = 64;
  EXPECT_CONTAINS(fault.message().english(), "through a null pointer");
  fault.space = MemoryFault::Space::shared;
  EXPECT_CONTAINS(fault.message().english(), "outside every shared array");
  fault.reason = MemoryFault::Reason::misaligned;
  fault.line = 0;
  EXPECT_CONTAINS(fault.message().english(),
                  "the kernel writes 4 bytes at an address that is not a multiple of 4");
}

}  // namespace
}  // namespace warpscope::testing
