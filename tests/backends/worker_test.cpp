#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>

#include "backends/machine.h"
#include "backends/reference_check.h"
#include "base/parse.h"
#include "document/scene_file.h"
#include "fuzz/readers.h"
#include "julia/julia_job.h"
#include "julia/kernel_source.h"
#include "platform/output_file.h"
#include "scene/presets.h"
#include "scene/scene_launch.h"
#include "support/fake_engine.h"
#include "support/helpers.h"
#include "support/reference.h"
#include "support/system.h"

namespace warpscope::testing {
namespace {

// `env` is the shortest prefix that runs a program.
MachineOptions through_env() {
  return {.remote = RemoteCommand{local_remote_command, path_text(own_program())}};
}

TEST(Protocol, ReadsMessagesInAnyPiecesAndNoticesAnyDamage) {
  const Packet sent{PacketKind::answer, 7, "{}", std::string("a\0\n\r", 4)};
  const std::string stream = "Welcome to the lab\n" + greeting() + encode_packet(sent);
  PacketReader reader(true);
  for (std::size_t at = 0; at < stream.size(); ++at) {
    reader.add(stream.substr(at, 1));
    EXPECT_EQ(reader.next(), at + 1 == stream.size() ? std::optional(sent) : std::nullopt);
  }
  for (std::size_t at = 0; at < encode_packet(sent).size(); ++at) {
    std::string damaged = encode_packet(sent);
    damaged[at] ^= 0x10;
    PacketReader other(false);
    other.add(damaged);
    EXPECT_THROW(other.next(), ProtocolError) << at;
  }
}

TEST(Protocol, SeededDamageNeverGetsPastTheReaders) {
  const std::string whole = read_bytes(fixture("protocol-v1.txt"));
  const std::vector<std::string_view> messages = split(trimmed(whole), '\n');
  EXPECT_EQ(decode_request({.json = std::string(messages[0])}).plan.block, (Int2{4, 4}));
  for (unsigned seed = 0; seed < 1500; ++seed) {
    std::mt19937 random(seed);
    constexpr std::array pieces{"", "-", "9e99", "null", "[", "]", "\"", "{}", ",0", "1"};
    std::string text(messages[seed % messages.size()]);
    text.replace(random() % text.size(), random() % 4, pieces[random() % pieces.size()]);
    ASSERT_NO_THROW(try_readers(text)) << text;
  }
}

TEST(Worker, GivesTheLocalCountsAndLeavesNoProcessBehind) {
  Scene scene{{.size = {700, 500}, .precision = Precision::f64}, {"bisect", {7, 5}, Int2{90, 90}}};
  {
    Machine machine(CpuMethod::vectors, through_env());
    EXPECT_EQ(rendered_counts(*machine.require({}).backend, scene),
              rendered_counts(*machine.cpu(), scene));
    EXPECT_EQ(descendants().size(), is_windows ? 0U : 2U);  // Windows does not list them
  }
  EXPECT_TRUE(descendants().empty());
}

TEST(Worker, KilledInMidFrameIsReplacedInsideTheSameConnection) {
  SKIP_ON_WINDOWS("signals");
  Machine machine(CpuMethod::vectors, through_env());
  const std::shared_ptr<Backend> backend = machine.require({BackendChoice::cpu}).backend;
  const std::vector<int> before = descendants();
  // The engine starts more threads once it is computing the frame.
  const auto engine_threads = [&] {
    return std::ranges::distance(
        std::filesystem::directory_iterator(fmt::format("/proc/{}/task", before.at(1))));
  };
  const auto idle_threads = engine_threads();
  bool is_killed = false;
  const auto kill_once_busy = [&] {
    if (!is_killed && engine_threads() > idle_threads) is_killed = kill_process(before[1]);
    return false;
  };
  try {
    const Scene slow{{{0.25, 0}, {}, 0.3, {4000, 4000}, max_iterations, Precision::f64}};
    backend->render(plan_launch(slow, GpuSpec()), false, kill_once_busy);
    ADD_FAILURE() << "the frame came";
  } catch (const WorkerFault& error) {
    EXPECT_CONTAINS(error.what(), "crashed (signal 9");
  }
  const Scene tiny = find_preset("tiny").applied_to({});
  EXPECT_EQ(rendered_counts(*backend, tiny), rendered_counts(*machine.cpu(), tiny));
  EXPECT_EQ(descendants().at(0), before[0]);
}

TEST(Worker, WhatGoesWrongWithACommandIsExplained) {
  SKIP_ON_WINDOWS("a POSIX shell");
  const TemporaryFolder folder;
  for (const auto& [prefix, message] : std::vector<std::pair<std::string, std::string>>{
           {"no-such-command lab", "cannot start 'no-such-command'"},
           {"env PATH=/nowhere", "give its path with --remote-program"},
           {"sh -c 'echo WARPSCOPE WORKER 2 9.9.9; cat'", "remote Warpscope 9.9.9 uses protocol 2"},
           {R"(sh -c 'printf "WARPSCOPE WORKER 1 0.1\r\n"; cat')", "a terminal in the connection"},
           {"sh -c 'yes'", "is not a Warpscope worker"},
           {"ssh 'lab", "never closed"}}) {
    const CommandResult result =
        run_warpscope({"render", "--remote", prefix, "-o", folder / "a.npy"});
    EXPECT_NE(result.exit_code, 0);
    EXPECT_CONTAINS(result.errors, message);
  }
}

TEST(OwnKernel, NoFileCanNameARemoteOrRunItsSourceUnasked) {
  const TemporaryFolder folder;
  EXPECT_CONTAINS(input_error_of([] { parse_document("remote = \"ssh lab\""); }), "not a setting");
  write_file(folder.path() / "a.toml",
             scene_file_text({.launch = {.code = KernelCode::of("x", true)}}));
  EXPECT_FALSE(open_document(folder / "a.toml").scene.launch.code.is_trusted);
  expect_bad_input({"bench", folder / "a.toml"}, "--trust-kernel");
}

TEST(OwnKernel, ItsSignatureIsReadFromItsText) {
  const UserKernel kernel(
      "// __global__ void no()\n// warpscope mapping: at-run-time\n"
      "template <class T> __device__ T f(T x) { return x; }\n"
      "template <int N, typename T>\n__global__ void __launch_bounds__(256) mine (JuliaJob<T> job) "
      "{}");
  EXPECT_EQ(kernel.symbol("float", 4), "mine<4, float>");
  EXPECT_EQ(kernel.line, 5);
  EXPECT_EQ(kernel.mapping, MappingKind::at_run_time);
  EXPECT_EQ(
      UserKernel("template <class T> void f();\n__global__ void k(int*) {}").symbol("float", 4),
      "k");
}

TEST(OwnKernel, EveryRungCompilesWithNoGpuAndErrorsNameTheirLines) {
  SKIP_WITHOUT_COMPILER();
  const TemporaryFolder folder;
  const auto compile = [&](const std::string& source) {
    write_file(folder.path() / "k.cu", source);
    return run_warpscope({"compile", folder / "k.cu", "--cc", "8.6", "--json", "--ptx"});
  };
  for (const KernelInfo& kernel : kernels()) {
    const CommandResult result = compile(editable_source(kernel));
    ASSERT_EQ(result.errors, "") << kernel.name;
    const auto json = nlohmann::json::parse(result.out);
    EXPECT_GE(json["registers"], 8);
    EXPECT_EQ(json["shared_bytes"],
              kernel.name == "refill" || kernel.name == "fastest" ? 16384 : 0);
    EXPECT_CONTAINS(json["ptx"], "fma.rn.f32");
  }
  const CommandResult broken = compile("__global__ void k(JuliaJob<float> job) {\n  oops = 1;\n}");
  EXPECT_EQ(broken.exit_code, 2);
  EXPECT_CONTAINS(broken.errors, "line 2: identifier \"oops\" is undefined");
  EXPECT_CONTAINS(compile("\n__global__ void k(JuliaJob<float> job, int more) {}").errors,
                  "line 2: static assertion");
  const auto spilled = nlohmann::json::parse(
      compile("__global__ void __launch_bounds__(1024) k(volatile float* data) {\n float v[100];\n"
              "#pragma unroll\n for (int i = 0; i < 100; ++i) v[i] = data[i];\n"
              "#pragma unroll\n for (int i = 0; i < 100; ++i) data[i] = v[99 - i]; }")
          .out);
  EXPECT_GT(spilled["spill_store_bytes"], 0);
}

TEST(OwnKernel, AMissingCompilerIsExplained) {
  SKIP_ON_WINDOWS("a POSIX shell");
  const TemporaryFolder folder;
  write_file(folder.path() / "k.cu", kernel_named("mine"));
  expect_bad_input({"compile", folder / "k.cu", "--remote", "env WARPSCOPE_NVRTC=" + folder / "",
                    "--remote-program", path_text(own_program())},
                   "needs NVIDIA's NVRTC 12 or 13");
}

// The usual loop, with no fma. A step too many or another limit makes it wrong.
KernelCheck check_textbook_loop(const Picture& picture, int extra_step, float limit) {
  const JuliaJob<float> job = make_job<float>(picture);
  HostPlanes planes(picture.size, false);
  for (unsigned at = 0; at < planes.counts.size(); ++at) {
    const unsigned row = at / job.width;
    float x = (static_cast<float>(at % job.width) + 0.5F) * job.pixel_size - 1.6F;
    float y = 0.9F - (static_cast<float>(row) + 0.5F) * job.pixel_size;
    unsigned count = 0;
    for (; count < job.iterations && x * x + y * y <= limit; ++count) {
      y = 2 * std::exchange(x, x * x - y * y + job.c_re) * y + job.c_im;
    }
    planes.counts[at] = count + extra_step;
  }
  planes.counts[0] = unwritten;
  Rendering rendering{make_host_frame(std::move(planes))};
  ReferenceCheck().check(rendering, picture, *make_cpu_backend(CpuMethod::vectors), {});
  return rendering.check.value();
}

TEST(OwnKernel, RoundingIsToldApartFromBugs) {
  const Picture picture{.size = {640, 360}};
  const KernelCheck reordered = check_textbook_loop(picture, 0, 4);
  EXPECT_EQ(reordered.wrong, 0);
  EXPECT_GT(reordered.rounded, 1000);
  EXPECT_EQ(reordered.unwritten, 1);
  EXPECT_GT(check_textbook_loop(picture, 1, 4).wrong, picture.size.area() / 2);
  EXPECT_GT(check_textbook_loop(picture, 0, 4.01F).wrong, 100);
}

}  // namespace
}  // namespace warpscope::testing
