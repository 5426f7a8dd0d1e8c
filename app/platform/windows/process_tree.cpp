#include "platform/process_tree.h"

#include <windows.h>
// This needs windows.h before it.
#include <psapi.h>

#include <array>
#include <span>

#include "platform/windows/handle.h"

namespace warpscope {
namespace {

std::int64_t resident_bytes_of(HANDLE process) {
  PROCESS_MEMORY_COUNTERS counters{};
  K32GetProcessMemoryInfo(process, &counters, sizeof counters);
  return static_cast<std::int64_t>(counters.WorkingSetSize);
}

// JOBOBJECT_BASIC_PROCESS_ID_LIST, with room for more than one.
struct JobMembers {
  DWORD assigned = 0;
  DWORD listed = 0;
  std::array<ULONG_PTR, 64> ids{};
};

}  // namespace

int own_process_id() { return static_cast<int>(GetCurrentProcessId()); }
std::int64_t own_resident_bytes() { return resident_bytes_of(GetCurrentProcess()); }
std::int64_t max_resident_bytes_of_own_descendants() { return 0; }
void kill_own_descendants() {}

struct ProcessTree::Child {
  OwnedHandle process;
  OwnedHandle job = job_that_ends_with_its_handle(process.get());
};

ProcessTree::ProcessTree(int child_id)
    : child_(std::make_unique<Child>(OwnedHandle(OpenProcess(
          SYNCHRONIZE | PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SET_QUOTA | PROCESS_TERMINATE,
          FALSE, child_id)))) {}

ProcessTree::~ProcessTree() = default;

std::int64_t ProcessTree::resident_bytes() const {
  JobMembers members;
  QueryInformationJobObject(child_->job.get(), JobObjectBasicProcessIdList, &members,
                            sizeof members, nullptr);
  std::int64_t bytes = 0;
  for (const ULONG_PTR id : std::span(members.ids).first(members.listed)) {
    const OwnedHandle process(
        OpenProcess(PROCESS_QUERY_INFORMATION | PROCESS_VM_READ, FALSE, static_cast<DWORD>(id)));
    if (process) bytes += resident_bytes_of(process.get());
  }
  return bytes;
}

void ProcessTree::kill_descendants() const { TerminateJobObject(child_->job.get(), 1); }

ProcessEnding ProcessTree::wait_for_child() const {
  constexpr DWORD first_exception_code = 0xC0000000;
  DWORD code = 1;
  WaitForSingleObject(child_->process.get(), INFINITE);
  GetExitCodeProcess(child_->process.get(), &code);
  // A program that returns a small negative number has not crashed.
  if (code >> 28 == first_exception_code >> 28) return {std::nullopt, tr("exception {:#X}", code)};
  return {static_cast<int>(code), tr("exit code {}", static_cast<int>(code))};
}

}  // namespace warpscope
