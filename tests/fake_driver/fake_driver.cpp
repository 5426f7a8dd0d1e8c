// Stands in for NVIDIA's driver, as a GTX 1050 that drives a display. Its memory is the host's, and
// its kernels do nothing. These variables change it:
//
//   FAKE_CUDA_VERSION     the newest CUDA that it supports, such as 12020; it refuses newer PTX
//   FAKE_CUDA_FREE_MIB    its free memory
//   FAKE_CUDA_PINNED_MIB  the largest pinned allocation
//   FAKE_CUDA_MS          the time between any two events
//   FAKE_CUDA_REJECTS     it rejects PTX that holds this text
//   FAKE_CUDA_HANGS       a kernel with this in its name never ends
//   FAKE_CUDA_TIMES_OUT   the watchdog ends a kernel with this in its name
//   FAKE_CUDA_LOG         a file that gets all PTX that it loads, and the name of each launch
#include <cuda.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <string>
#include <thread>
#include <vector>

struct CUfunc_st {
  std::string name;
  bool is_guarded;
};

struct CUmod_st {
  bool is_guarded = false;
  std::map<std::string, CUfunc_st> functions;
  std::map<std::string, std::vector<char>> variables;
};

namespace {

constexpr std::size_t mebibyte = 1 << 20;

double setting(const char* name, double usual) {
  const char* const text = std::getenv(name);
  return text == nullptr ? usual : std::strtod(text, nullptr);
}

bool is_named_by(const char* variable, std::string_view text) {
  const char* const part = std::getenv(variable);
  return part != nullptr && text.find(part) != std::string_view::npos;
}

void write_log(const std::string& text) {
  if (const char* const path = std::getenv("FAKE_CUDA_LOG"))
    std::ofstream(path, std::ios::app) << text << '\n';
}

int driver_version() { return static_cast<int>(setting("FAKE_CUDA_VERSION", CUDA_VERSION)); }

// A driver's state belongs to the process.
struct FakeGpu {
  std::size_t free_bytes = static_cast<std::size_t>(setting("FAKE_CUDA_FREE_MIB", 256)) * mebibyte;
  std::map<CUdeviceptr, std::size_t> allocations;
  bool is_hung = false;
  CUresult fault = CUDA_SUCCESS;
};

FakeGpu& gpu() {
  static FakeGpu only;
  return only;
}

CUresult wait_for_kernels() {
  while (gpu().is_hung) std::this_thread::sleep_for(std::chrono::seconds(1));
  return gpu().fault;
}

template <class Value, class Given>
CUresult answer(Value* result, Given value) {
  *result = static_cast<Value>(value);
  return CUDA_SUCCESS;
}

CUresult copy(void* to, const void* from, std::size_t bytes) {
  if (to == nullptr || from == nullptr) return CUDA_ERROR_INVALID_VALUE;
  std::memmove(to, from, bytes);
  return CUDA_SUCCESS;
}

void* on_host(CUdeviceptr address) { return std::bit_cast<void*>(address); }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
CUresult cuInit(unsigned) { return CUDA_SUCCESS; }
CUresult cuDriverGetVersion(int* version) { return answer(version, driver_version()); }
CUresult cuGetErrorName(CUresult, const char** name) { return answer(name, "CUDA_ERROR_FAKE"); }
CUresult cuGetErrorString(CUresult, const char** text) { return answer(text, "it failed"); }

CUresult cuDeviceGetCount(int* count) { return answer(count, 1); }
CUresult cuDeviceGet(CUdevice* device, int ordinal) { return answer(device, ordinal); }
CUresult cuDeviceTotalMem(std::size_t* bytes, CUdevice) { return answer(bytes, 2048 * mebibyte); }
CUresult cuDeviceGetName(char* name, int size, CUdevice) {
  std::snprintf(name, size, "Fake GTX 1050");
  return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute which, CUdevice) {
  const std::map<CUdevice_attribute, int> known{
      {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, CUDA_VERSION < 13000 ? 6 : 8},
      {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, CUDA_VERSION < 13000 ? 1 : 0},
      {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 5},
      {CU_DEVICE_ATTRIBUTE_CLOCK_RATE, 1'455'000},
      {CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, 3'504'000},
      {CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, 128},
      {CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, 1 << 20},
      {CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY, 65536},
      {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1024},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, 1024},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, 1024},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, 64},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, 0x7fffffff},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, 65535},
      {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, 65535},
      {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, 48 << 10},
      {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, 2048},
      {CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR, 32},
      {CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR, 65536},
      {CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK, 65536},
      {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, 96 << 10},
      {CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO, 32},
      {CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, 1}};
  return answer(value, known.contains(which) ? known.at(which) : 0);
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice) { return answer(context, nullptr); }
CUresult cuDevicePrimaryCtxRelease(CUdevice) { return CUDA_SUCCESS; }
CUresult cuCtxSetCurrent(CUcontext) { return CUDA_SUCCESS; }
CUresult cuCtxSetLimit(CUlimit, std::size_t) { return CUDA_SUCCESS; }
CUresult cuCtxSynchronize() { return wait_for_kernels(); }

// The streams of kernels and copies are not told apart, so a wait for one never blocks.
CUresult cuStreamCreate(CUstream* stream, unsigned) { return answer(stream, nullptr); }
CUresult cuStreamDestroy(CUstream) { return CUDA_SUCCESS; }
CUresult cuStreamSynchronize(CUstream) { return gpu().fault; }

CUresult cuEventCreate(CUevent* event, unsigned) { return answer(event, nullptr); }
CUresult cuEventDestroy(CUevent) { return CUDA_SUCCESS; }
CUresult cuEventRecord(CUevent, CUstream) { return CUDA_SUCCESS; }
CUresult cuEventQuery(CUevent) { return gpu().is_hung ? CUDA_ERROR_NOT_READY : gpu().fault; }
CUresult cuEventSynchronize(CUevent) { return wait_for_kernels(); }
CUresult cuEventElapsedTime(float* milliseconds, CUevent, CUevent) {
  return answer(milliseconds, setting("FAKE_CUDA_MS", 1));
}

CUresult cuMemGetInfo(std::size_t* free_bytes, std::size_t* total_bytes) {
  *free_bytes = gpu().free_bytes;
  return cuDeviceTotalMem(total_bytes, 0);
}

CUresult cuMemAlloc(CUdeviceptr* address, std::size_t bytes) {
  if (bytes > gpu().free_bytes) return CUDA_ERROR_OUT_OF_MEMORY;
  gpu().free_bytes -= bytes;
  // NOLINTNEXTLINE(cppcoreguidelines-no-malloc)
  *address = std::bit_cast<CUdeviceptr>(std::calloc(bytes, 1));
  gpu().allocations[*address] = bytes;
  return CUDA_SUCCESS;
}

CUresult cuMemFree(CUdeviceptr address) {
  const CUresult status = wait_for_kernels();
  gpu().free_bytes += gpu().allocations.extract(address).mapped();
  // NOLINTNEXTLINE(cppcoreguidelines-no-malloc)
  std::free(on_host(address));
  return status;
}

CUresult cuMemHostAlloc(void** memory, std::size_t bytes, unsigned) {
  if (static_cast<double>(bytes) > setting("FAKE_CUDA_PINNED_MIB", 256) * mebibyte)
    return CUDA_ERROR_OUT_OF_MEMORY;
  // NOLINTNEXTLINE(cppcoreguidelines-no-malloc)
  return answer(memory, std::calloc(bytes, 1));
}

CUresult cuMemFreeHost(void* memory) {
  // NOLINTNEXTLINE(cppcoreguidelines-no-malloc)
  std::free(memory);
  return CUDA_SUCCESS;
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, std::size_t bytes, CUstream) {
  std::memset(on_host(to), value, bytes);
  return CUDA_SUCCESS;
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, std::size_t bytes, CUstream) {
  return copy(on_host(to), on_host(from), bytes);
}
CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, std::size_t bytes) {
  return copy(on_host(to), from, bytes);
}
CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, std::size_t bytes) {
  return copy(to, on_host(from), bytes);
}
// Only the measurement of the bandwidth uses it, and nobody reads that copy.
CUresult cuMemcpyDtoDAsync(CUdeviceptr, CUdeviceptr, std::size_t, CUstream) { return CUDA_SUCCESS; }

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D* rows, CUstream) {
  for (std::size_t row = 0; row < rows->Height; ++row) {
    copy(static_cast<char*>(rows->dstHost) + row * rows->dstPitch,
         on_host(rows->srcDevice + row * rows->srcPitch), rows->WidthInBytes);
  }
  return CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule* module, const void*) { return answer(module, new CUmod_st); }

CUresult cuModuleLoadDataEx(CUmodule* module, const void* image, unsigned, CUjit_option*, void**) {
  const std::string ptx = static_cast<const char*>(image);
  const std::size_t at = ptx.find(".version ") + std::strlen(".version ");
  // From the table in NVIDIA's PTX manual: the first CUDA that reads each version.
  const std::map<std::string, int> first_cuda{
      {"8.0", 12000}, {"8.1", 12010}, {"8.2", 12020}, {"8.3", 12030}, {"8.4", 12040},
      {"8.5", 12050}, {"8.6", 12070}, {"8.7", 12080}, {"8.8", 12090}, {"9.0", 13000}};
  const auto needed = first_cuda.lower_bound(ptx.substr(at, 3));
  if (needed == first_cuda.end() || needed->second > driver_version())
    return CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
  if (is_named_by("FAKE_CUDA_REJECTS", ptx)) return CUDA_ERROR_INVALID_PTX;
  write_log("// module\n" + ptx);
  return answer(module, new CUmod_st{ptx.find("warpscope_offence") != std::string::npos});
}

CUresult cuModuleUnload(CUmodule module) {
  delete module;
  return wait_for_kernels();
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  return answer(function, &(module->functions[name] = {name, module->is_guarded}));
}

CUresult cuModuleGetGlobal(CUdeviceptr* address, std::size_t* bytes, CUmodule module,
                           const char* name) {
  std::vector<char>& memory = module->variables[name];
  memory.resize(65536);
  *bytes = memory.size();
  return answer(address, std::bit_cast<CUdeviceptr>(memory.data()));
}

CUresult cuFuncSetAttribute(CUfunction, CUfunction_attribute, int) { return CUDA_SUCCESS; }
CUresult cuFuncGetAttribute(int* value, CUfunction_attribute which, CUfunction) {
  if (which == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK) return answer(value, 1024);
  return answer(value, which == CU_FUNC_ATTRIBUTE_NUM_REGS ? 32 : 0);
}

CUresult cuLaunchKernel(CUfunction function, unsigned, unsigned grid_y, unsigned, unsigned block_x,
                        unsigned, unsigned, unsigned shared_bytes, CUstream, void**, void**) {
  if (grid_y > 65535 || block_x > 1024 || shared_bytes > 48 << 10) return CUDA_ERROR_INVALID_VALUE;
  write_log((function->is_guarded ? "// guarded launch " : "// launch ") + function->name);
  gpu().is_hung |= is_named_by("FAKE_CUDA_HANGS", function->name);
  if (is_named_by("FAKE_CUDA_TIMES_OUT", function->name)) gpu().fault = CUDA_ERROR_LAUNCH_TIMEOUT;
  return CUDA_SUCCESS;
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
