#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>

#include "backends/cuda_devices.h"
#include "platform/child_process.h"
#include "platform/output_file.h"
#include "support/changed_variable.h"
#include "support/exec_program.h"
#include "support/helpers.h"

namespace warpscope::testing {
namespace {

class CliExec : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!has_compiler("nvrtc")) GTEST_SKIP() << "there is no NVRTC";
  }
};

TEST(CliExecInput, IsRefusedBeforeAnythingIsCompiled) {
  const TemporaryFolder folder;
  const std::string file = folder / "a.cu";
  write_file(path_from_utf8(file), "int main() {}");
  write_file(folder.path() / "a.h", "");
  expect_bad_input({"exec"}, "name the program's files");
  expect_bad_input({"exec", folder / "missing.cu"}, "cannot open");
  expect_bad_input({"exec", file, folder / "a.h"}, "is not a source file");
  expect_bad_input({"exec", file, "-I", folder / "missing"}, "-I takes a folder");
  expect_bad_input({"exec", file, "-D", "2N=1"}, "-D takes NAME");
  expect_bad_input({"exec", file, "--check", "some"}, "check: ");
  expect_bad_input({"exec", file, "--compiler", "gcc"}, "compiler: ");
  expect_bad_input({"exec", file, "--gpu", "abacus"}, "abacus");
  expect_bad_input({"exec", file, "--report", folder / "missing/r.json"}, "cannot write");
  EXPECT_EQ(folder.names(), (std::vector<std::string>{"a.cu", "a.h"}));
}

TEST(CliExecInput, NamesAMissingCompilerOrGpu) {
  const ChangedVariable no_nvcc("WARPSCOPE_NVCC", "");
  const ExecResult result = exec_source("int main() {}", {.compiler = "nvcc"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_CONTAINS(result.errors, "there is no nvcc");
  if (!list_cuda_devices().devices.empty()) return;
  const ExecResult on_gpu = exec_source("int main() {}", {.options = {"--backend", "cuda"}});
  EXPECT_EQ(on_gpu.exit_code, 2);
  EXPECT_CONTAINS(on_gpu.errors, "needs an NVIDIA GPU");
}

TEST_F(CliExec, FallsBackOnNvrtcAndLeavesNoFiles) {
  const TemporaryFolder temporary;
  const ChangedVariable no_nvcc("WARPSCOPE_NVCC", "");
  const ChangedVariable moved("TMPDIR", path_text(temporary.path()));
  const ExecResult result = exec_source(
      R"(#include <stdio.h>
    __global__ void show() {
    #ifdef __CUDA_ARCH__
      printf("%d %d\n", __CUDA_ARCH__, N);
    #endif
    }
    int main(int argc, char** argv) { show<<<1, 1>>>(); cudaDeviceSynchronize(); puts(argv[1]); })",
      {.compiler = "auto", .options = {"--gpu", "t4", "-D", "N=(1,2)"}, .arguments = {"--help"}});
  EXPECT_EQ(result.out, "750 2\n--help\n") << result.errors;
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.report.at("exit_code"), 0);
  EXPECT_TRUE(temporary.names().empty());
}

TEST_F(CliExec, ExitsWithOneForAnErrorButNotForAWarning) {
  const auto program = [](int threads) {
    return fmt::format(R"(__global__ void clear(int* v) {{ v[threadIdx.x] = 0; }}
      int main() {{ int* v; cudaMalloc(&v, 4); clear<<<1, {}>>>(v); cudaDeviceSynchronize(); }})",
                       threads);
  };
  const ExecResult leaks = exec_source(program(1));
  EXPECT_EQ(leaks.findings("leak").size(), 1U);
  EXPECT_EQ(leaks.exit_code, 0);
  const ExecResult overruns = exec_source(program(2), {.options = {"--check", "none"}});
  EXPECT_EQ(overruns.findings("out-of-bounds").size(), 1U);
  EXPECT_EQ(overruns.report.at("exit_code"), 0);
  EXPECT_EQ(overruns.exit_code, 1);
  EXPECT_EQ(overruns.out, "");
}

TEST_F(CliExec, RefusesMemoryPastTheCapAsCudaDoes) {
  const ExecResult result = exec_source(R"(#include <stdio.h>
    int main() { void* p; puts(cudaGetErrorName(cudaMalloc(&p, 5ULL << 30))); })");
  EXPECT_EQ(result.out, "cudaErrorMemoryAllocation\n") << result.errors;
}

TEST_F(CliExec, StopsAnEndlessProgramWhenAskedTo) {
  SKIP_ON_WINDOWS("signals");
  const TemporaryFolder folder;
  const TemporaryFolder temporary;
  const ChangedVariable moved("TMPDIR", path_text(temporary.path()));
  write_file(folder.path() / "endless.cu", R"(#include <stdio.h>
    __global__ void nothing() {}
    int main() {
      nothing<<<1, 1>>>();
      cudaDeviceSynchronize();
      puts("running");
      fflush(stdout);
      for (volatile unsigned i = 0;; i = i + 1) {}
    })");
  ChildProcess exec({path_text(own_program()), "exec", folder / "endless.cu", "--compiler", "nvrtc",
                     "--report", folder / "report.json"},
                    ChildProcess::Streams::piped);
  while (exec.read() == "") exec.wait(false, 1);
  exec.stop();
  ASSERT_TRUE(exec.has_ended(60));
  EXPECT_CONTAINS(exec.how_it_ended().english(), fmt::format("signal {}", SIGTERM));
  // The pipe closes only when the program's own process has ended too.
  EXPECT_EQ(exec.read(), std::nullopt);
  const auto report = nlohmann::json::parse(read_bytes(folder / "report.json"));
  EXPECT_EQ(report.at("launches").size(), 1U);
  EXPECT_TRUE(report.at("exit_code").is_null());
  EXPECT_TRUE(temporary.names().empty());
}

TEST_F(CliExec, EachCompilerIsStoppedAtItsLimit) {
  const std::string file = test_program("native/endless_macro.cu");
  {
    const ChangedVariable memory("WARPSCOPE_COMPILE_MIB", "100");
    expect_bad_input({"compile", file, "--cc", "8.6"}, "needed more than 100 MiB of memory");
    for (const char* compiler : {"nvrtc", "nvcc"}) {
      if (!has_compiler(compiler)) continue;
      const ExecResult result = exec_file(file, {.compiler = compiler});
      EXPECT_EQ(result.exit_code, 2);
      EXPECT_CONTAINS(result.errors, "needed more than 100 MiB of memory");
    }
  }
  const ChangedVariable time("WARPSCOPE_COMPILE_SECONDS", "0.1");
  EXPECT_CONTAINS(exec_file(file).errors, "stopped after 0.1 s");
}

}  // namespace
}  // namespace warpscope::testing
