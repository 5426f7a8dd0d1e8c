#include "platform/native_code.h"

#include "base/error.h"

#ifdef __linux__
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <ranges>
#include <tuple>

#include "platform/virtual_memory.h"
#endif

namespace warpscope {

#ifdef __linux__

namespace {

struct FaultHandling {
  // The handlers may run kernels, so they need a stack of the usual size.
  static constexpr std::size_t stack_bytes = std::size_t{8} << 20;

  FaultHandlers handlers;
  ReservedPages stack{stack_bytes};
  std::uintptr_t main_stack_limit = 0;
  std::atomic<int> fatal_signal = 0;
  std::atomic<pthread_t> crashed_thread{};
};

// A signal handler can reach nothing but a global. It is never freed, since any thread may fault.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
FaultHandling* fault_handling = nullptr;

[[noreturn]] void die_of_fault(int /*signal*/ = 0) {
  std::signal(fault_handling->fatal_signal, SIG_DFL);
  std::raise(fault_handling->fatal_signal);
  _exit(1);
}

void die_of_damaged_heap(int /*signal*/) {
  const std::string& text = fault_handling->handlers.text_for_damaged_heap;
  std::ignore = write(STDERR_FILENO, text.data(), text.size());
  die_of_fault();
}

HostFault fault_from(int signal, const siginfo_t& information, const ucontext_t& context) {
  if (signal == SIGABRT) return {HostFault::Kind::abort};
  if (signal == SIGFPE) return {HostFault::Kind::arithmetic};
  if (signal == SIGILL || signal == SIGTRAP) return {HostFault::Kind::bad_instruction};
  // The processor gives no address for a pointer that could never be valid.
  const bool has_address = information.si_code > 0 && information.si_code != SI_KERNEL;
  HostFault fault{
      HostFault::Kind::bad_address,
      has_address ? reinterpret_cast<std::uintptr_t>(information.si_addr) : UINTPTR_MAX};
#ifdef __x86_64__
  constexpr int write_bit = 2;
  if (has_address) fault.is_write = (context.uc_mcontext.gregs[REG_ERR] & write_bit) != 0;
  const auto stack_pointer = static_cast<std::uintptr_t>(context.uc_mcontext.gregs[REG_RSP]);
#else
  const std::uintptr_t stack_pointer = context.uc_mcontext.sp;
#endif
  // One huge local array moves the stack pointer far past the limit in a single step.
  constexpr std::uintptr_t slack = 64 << 10;
  constexpr std::uintptr_t max_frame_bytes = std::uintptr_t{64} << 30;
  const std::uintptr_t limit = fault_handling->main_stack_limit + slack;
  if (fault.address < limit && fault.address + slack > stack_pointer &&
      limit - stack_pointer < max_frame_bytes) {
    fault.kind = HostFault::Kind::stack_overflow;
  }
  return fault;
}

void on_fault(int signal, siginfo_t* information, void* context) {
  constexpr unsigned seconds_to_explain = 10;
  FaultHandling& state = *fault_handling;
  const int error_number = errno;
  const HostFault fault = fault_from(signal, *information, *static_cast<ucontext_t*>(context));
  if (fault.kind == HostFault::Kind::bad_address && state.handlers.resolve(fault)) {
    errno = error_number;
    return;
  }
  if (int none = 0; !state.fatal_signal.compare_exchange_strong(none, signal)) {
    // Only the first fault is explained.
    if (pthread_equal(state.crashed_thread, pthread_self()) != 0) die_of_fault();
    for (;;) pause();
  }
  state.crashed_thread = pthread_self();
  fflush_unlocked(stdout);
  // If the program crashed inside malloc, the heap is locked for good. That shows within a second.
  std::signal(SIGALRM, die_of_damaged_heap);
  alarm(1);
  ::operator delete(::operator new(page_bytes()));
  std::signal(SIGALRM, die_of_fault);
  alarm(seconds_to_explain);
  state.handlers.explain(fault);
  alarm(0);
  state.handlers.finish();
  die_of_fault();
}

std::uintptr_t lowest_stack_address() {
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  void* lowest = nullptr;
  std::size_t bytes = 0;
  pthread_attr_getstack(&attributes, &lowest, &bytes);
  pthread_attr_destroy(&attributes);
  return reinterpret_cast<std::uintptr_t>(lowest);
}

}  // namespace

bool can_run_native_code() { return true; }

void load_shared_object(const std::filesystem::path& file) {
  if (dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL) == nullptr) throw Error(verbatim(dlerror()));
}

void* symbol_in(const std::filesystem::path& file, const char* name) {
  void* const object = dlopen(file.c_str(), RTLD_NOW | RTLD_NOLOAD);
  void* const symbol = object != nullptr ? dlsym(object, name) : nullptr;
  if (symbol == nullptr) throw Error("the compiled program lacks {}", name);
  return symbol;
}

std::optional<LoadedAddresses> addresses_of(const std::filesystem::path& file) {
  struct Search {
    const std::string& name;
    std::optional<LoadedAddresses> found;
  } search{file.native()};
  const auto visit = [](dl_phdr_info* object, std::size_t /*size*/, void* data) {
    auto& [name, found] = *static_cast<Search*>(data);
    if (name != object->dlpi_name) return 0;
    found = {object->dlpi_addr, object->dlpi_addr};
    for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum))
      found->end = std::max(found->end, found->first + segment.p_vaddr + segment.p_memsz);
    return 1;
  };
  dl_iterate_phdr(visit, &search);
  return search.found;
}

std::vector<std::uintptr_t> stack_addresses() {
  static constexpr std::size_t max_frames = 64;
  std::vector<std::uintptr_t> addresses;
  addresses.reserve(max_frames);
  const auto visit = [](_Unwind_Context* frame, void* data) {
    auto& found = *static_cast<std::vector<std::uintptr_t>*>(data);
    int has_faulted = 0;
    const std::uintptr_t address = _Unwind_GetIPInfo(frame, &has_faulted);
    // A return address belongs to the instruction after the call, which may be on the next line.
    found.push_back(has_faulted != 0 ? address : address - 1);
    return found.size() < max_frames ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  _Unwind_Backtrace(visit, &addresses);
  return addresses;
}

std::uint64_t mapped_bytes(std::uintptr_t address, std::uint64_t bytes) {
  const std::uintptr_t page = page_bytes();
  const std::uintptr_t into_page = address % page;
  const auto is_mapped = [&](std::uint64_t count) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return msync(reinterpret_cast<void*>(address - into_page), count + into_page, MS_ASYNC) == 0;
  };
  bytes = std::min<std::uint64_t>(bytes, INT64_MAX);
  if (is_mapped(bytes)) return bytes;
  const auto counts = std::views::iota(std::int64_t{1}, static_cast<std::int64_t>(bytes) + 1);
  return static_cast<std::uint64_t>(std::ranges::partition_point(counts, is_mapped) -
                                    counts.begin());
}

void become_program(std::string& name) {
  program_invocation_name = name.data();
  program_invocation_short_name = &name[name.rfind('/') + 1];
  std::signal(SIGPIPE, SIG_DFL);
}

void handle_faults(FaultHandlers handlers) {
  fault_handling = new FaultHandling{std::move(handlers)};
  fault_handling->main_stack_limit = lowest_stack_address();
  const std::span<std::byte> memory = fault_handling->stack.commit(0, FaultHandling::stack_bytes);
  const stack_t stack{.ss_sp = memory.data(), .ss_size = memory.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
    sigaction(signal, &action, nullptr);
}

#else

bool can_run_native_code() { return false; }
void load_shared_object(const std::filesystem::path& /*file*/) {
  throw Error("a program that nvcc compiled needs Linux or WSL2");
}
void* symbol_in(const std::filesystem::path& /*file*/, const char* /*name*/) { return nullptr; }
std::optional<LoadedAddresses> addresses_of(const std::filesystem::path& /*file*/) { return {}; }
std::vector<std::uintptr_t> stack_addresses() { return {}; }
std::uint64_t mapped_bytes(std::uintptr_t /*address*/, std::uint64_t /*bytes*/) { return 0; }
void become_program(std::string& /*name*/) {}
// NOLINTNEXTLINE(performance-unnecessary-value-param): Linux keeps them
void handle_faults(FaultHandlers /*handlers*/) {}

#endif

}  // namespace warpscope
