#include <gtest/gtest.h>

#include "exec/programs/hosted/hosted_program.h"
#include "gpu/gpu_catalogue.h"
#include "platform/output_file.h"
#include "support/helpers.h"
#include "support/system.h"

namespace warpscope::testing {
namespace {

namespace fs = std::filesystem;

// The program lies in own/, beside a file that it may not read.
class HostedCompilation : public ::testing::Test {
 protected:
  HostedCompilation() {
    fs::create_directories(folder.path() / "own/inner");
    write_file(folder.path() / "secret.h", "#error the_secret_text\n");
  }

  // Returns the compiler's log and the error, which are both empty if all is well.
  std::string messages_for(std::string_view source, std::vector<fs::path> include_folders = {}) {
    const fs::path file = folder.path() / "own/program.cu";
    write_file(file, source);
    Simulator simulator(default_gpu(), 1 << 20);
    std::string log;
    const std::string error = input_error_of([&] {
      compile_hosted_program({{file}, include_folders}, simulator,
                             {.on_compiler_log = [&](std::string_view text) { log += text; }});
    });
    return log + error;
  }

  TemporaryFolder folder;
};

TEST_F(HostedCompilation, ReadsNoFileOutsideTheProgramsFolders) {
  // On Windows, only an administrator can make a link, so that name is simply missing there.
  if (!is_windows) fs::create_symlink(folder.path() / "secret.h", folder.path() / "own/link.h");
  const std::string path = folder / "secret.h";
  for (const char* directive :
       {"#include \"{}\"", "#include <{}>", "#include \"../secret.h\"", "#include \"link.h\"",
        "#include \"inner/../../secret.h\"", "#include <cuda/../../../../../../../../../..{}>",
        "#define NAME \"{}\"\n#include NAME", "%:include \"{}\"", "#include_next \"{}\"",
        "#inc\\\nlude \"{}\"", "#inc\\ \r\nlude \"{}\"",
        "/* a\n */ # /* b\n */ include /**/ \"{}\"", "int a;\r#include \"{}\"",
        "\f#include \"{}\""}) {
    const std::string messages = messages_for(fmt::format(fmt::runtime(directive), path));
    EXPECT_CONTAINS(messages, "install nvcc") << directive;
    EXPECT_EQ(messages.find("the_secret_text"), std::string::npos) << directive;
  }
  const std::string renamed = messages_for(fmt::format("#line 1 \"{}\"\nint a = b;", path));
  EXPECT_EQ(renamed.find("the_secret_text"), std::string::npos);
  EXPECT_CONTAINS(messages_for("#include \"../secret.h\"", {folder.path()}), "the_secret_text");
}

TEST_F(HostedCompilation, FindsOwnHeadersAndSkipsThoseOfOtherSystems) {
  write_file(folder.path() / "own/value.h", "#pragma once\nconst int outer = 1;");
  write_file(folder.path() / "own/inner/value.h",
             "\xef\xbb\xbf#include \"../value.h\"\r\nconst int inner = 2;");
  write_file(folder.path() / "own/inner/头 文件.h", "#include \"value.h\"");
  EXPECT_EQ(messages_for(fmt::format(R"(
    #ifdef _WIN32
    #include <windows.h>
    #endif
    #if __has_include("{}") || __has_include(<vector>) || !__has_include("value.h")
    #error wrong
    #endif
    /* #include <iostream> */
    #include "inner/头 文件.h"
    #include "value.h"
    static_assert(sizeof "#include <a>" == 13 && __LINE__ == 11);
    int main() {{ return outer + inner; }})",
                                     folder / "secret.h")),
            "");
}

TEST_F(HostedCompilation, NamesWhatNeedsNvcc) {
  for (const auto& [source, name] :
       {std::pair{"#include <iostream>", "<iostream>"},
        {"#include <thrust/sort.h>", "<thrust/sort.h>"},
        {"int main() { return !fopen(\"a\", \"w\"); }", "program.cu(1): fopen"},
        {"int main() {\n system(\"ls\"); }", "program.cu(2): system"}}) {
    const std::string messages = messages_for(source);
    EXPECT_CONTAINS(messages, name);
    EXPECT_CONTAINS(messages, "install nvcc");
  }
}

TEST_F(HostedCompilation, RefusesWhatNvccRefuses) {
  for (const auto& [source, message] :
       {std::pair{"int f(int x) { return x; }\n__global__ void k(int* p) { *p = f(1); }",
                  "device code cannot call f"},
        {"__host__ void f() {} __device__ void g() {\n f(); } __global__ void k() { g(); }",
         "device code cannot call f"},
        {"struct A { int f() { return 1; } };\n__global__ void k(A a) { a.f(); }",
         "device code cannot call A::f"},
        {"\n__global__ void k(int* p) { *p = rand(); }", "device code cannot call rand"},
        {"\n__global__ void k() { fprintf(stderr, \"%d\", 1); }",
         "device code cannot call fprintf"},
        {"static int n = 4;\n__global__ void k(int* p) { *p = n; }", "device code cannot use n"},
        {"int n; __host__ __device__ int f() {\n return n; } __global__ void k(int* p) { *p = f(); "
         "}",
         "device code cannot use n"},
        {"__global__ void k(int n) {\n int a[n]; a[0] = 1; }",
         "in device code, the length of an array"},
        {"__global__ void a() {}\n__global__ void b() { a<<<1, 1>>>(); }",
         "a kernel that launches a kernel"},
        {"__device__ int f() { return 1; }\nint g() { return f(); }", "host code cannot call f"},
        {"void f(int* p) {\n p[threadIdx.x] = 1; }",
         "f is a host function, and only device code can use threadIdx"},
        {"int f(); int main() {\n return f(); }", "f() is declared, but none"},
        {"int main() {\n return nothing; }", "error: identifier \"nothing\" is undefined"}}) {
    EXPECT_CONTAINS(messages_for(source), fmt::format("program.cu(2): {}", message));
  }
  EXPECT_CONTAINS(messages_for("__global__ void k() {}"), "no function main");
}

TEST_F(HostedCompilation, AllowsWhatNvccAllows) {
  EXPECT_EQ(messages_for(R"(
    #define BOTH __host__ __device__
    const int size = 4; constexpr float half = 0.5f; const double third = 1 / 3.0; enum { one = 1 };
    int calls;
    int log_call() { return ++calls; }
    BOTH int both(int x) {
    #ifndef __CUDA_ARCH__
      log_call();
    #endif
      return x;
    }
    __device__ float same(float x) { return x; } int same(int x) { return x; }
    struct Point { float x = 1; };
    __global__ void k(float* p) {
      static int count;
      Point point;
      const auto twice = [](float x) { return 2 * x; };
      *p = twice(same(half)) + size + third + one + both(count++) + point.x + sqrt(size) + pow(*p, 2.0);
    }
    int main() { k<<<1, 1>>>(nullptr); return both(same(0)); })"),
            "");
}

}  // namespace
}  // namespace warpscope::testing
