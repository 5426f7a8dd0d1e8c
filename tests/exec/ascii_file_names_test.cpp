#include "exec/ascii_file_names.h"

#include <gtest/gtest.h>

namespace warpscope::testing {
namespace {

TEST(AsciiFileNames, AreGivenToTheCompilerAndTakenOutOfItsOutput) {
  const AsciiFileNames names({.source = "#include \"d\\作.cu\"\n",
                              .file_name = "main.cu",
                              .header_names = {"d\\作.cu", "作.cu"},
                              .header_texts = {"#include \"作.cu\" // 作.cu\n", ""}});
  EXPECT_EQ(names.input().source, "#include \"d\\%E4%BD%9C.cu\"\n");
  EXPECT_STREQ(names.input().header_names[1], "%E4%BD%9C.cu");
  EXPECT_STREQ(names.input().header_texts[0], "#include \"%E4%BD%9C.cu\" // 作.cu\n");

  const Nvrtc::Output output = names.with_real_names(
      {.log = "d\\%E4%BD%9C.cu(1): error",
       .ptx = "\t.file\t1 \"C:\\\\??\\\\main.cu\"\n\t.file\t2 \"C:\\\\d\\\\%E4%BD%9C.cu\"\nret;"});
  EXPECT_EQ(output.log, "d\\作.cu(1): error");
  EXPECT_EQ(output.ptx, "\t.file\t1 \"main.cu\"\n\t.file\t2 \"d\\\\\\344\\275\\234.cu\"\nret;\n");
}

}  // namespace
}  // namespace warpscope::testing
