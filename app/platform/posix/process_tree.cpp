#include "platform/process_tree.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <vector>

#include "platform/virtual_memory.h"

#ifdef __APPLE__
#include <libproc.h>
#endif

namespace warpscope {
namespace {

struct ProcessStatus {
  int id = 0;
  int parent = 0;
  std::int64_t resident_bytes = 0;
};

#ifdef __linux__

// Returns nullopt if the folder is not that of a process, or if the process has ended.
std::optional<ProcessStatus> read_process_status(const std::filesystem::path& folder) {
  constexpr int fields_between_parent_and_resident_pages = 19;
  std::string line;
  std::getline(std::ifstream(folder / "stat"), line);
  // The name of the program is in brackets, and may hold anything.
  std::istringstream fields(line.substr(0, line.find('(')) + line.substr(line.rfind(')') + 1));
  ProcessStatus status;
  std::string skipped;
  fields >> status.id >> skipped >> status.parent;
  for (int field = 0; field < fields_between_parent_and_resident_pages; ++field) fields >> skipped;
  if (!(fields >> status.resident_bytes)) return std::nullopt;
  status.resident_bytes *= static_cast<std::int64_t>(page_bytes());
  return status;
}

// Each parent comes before its children.
std::vector<ProcessStatus> descendants_of(int process_id) {
  std::multimap<int, ProcessStatus> by_parent;
  std::error_code failure;
  for (std::filesystem::directory_iterator entry("/proc", failure), end; entry != end;
       entry.increment(failure)) {
    if (std::isdigit(entry->path().filename().native().front()) == 0) continue;
    if (const auto status = read_process_status(entry->path()))
      by_parent.emplace(status->parent, *status);
  }
  std::vector<ProcessStatus> found;
  for (std::size_t next = 0;; process_id = found[next++].id) {
    while (const auto child = by_parent.extract(process_id)) found.push_back(child.mapped());
    if (next == found.size()) return found;
  }
}

std::int64_t resident_bytes_of(int process_id) {
  const auto status = read_process_status("/proc/" + std::to_string(process_id));
  return status ? status->resident_bytes : 0;
}

#else

std::vector<ProcessStatus> descendants_of(int /*process_id*/) { return {}; }

std::int64_t resident_bytes_of(int process_id) {
  proc_taskinfo task{};
  proc_pidinfo(process_id, PROC_PIDTASKINFO, 0, &task, sizeof task);
  return static_cast<std::int64_t>(task.pti_resident_size);
}

#endif

void kill_descendants_of(int process_id) {
  for (const ProcessStatus& process : descendants_of(process_id)) kill(process.id, SIGKILL);
}

}  // namespace

int own_process_id() { return getpid(); }
std::int64_t own_resident_bytes() { return resident_bytes_of(getpid()); }

std::int64_t max_resident_bytes_of_own_descendants() {
  std::int64_t largest = 0;
  for (const ProcessStatus& process : descendants_of(getpid()))
    largest = std::max(largest, process.resident_bytes);
  return largest;
}

void kill_own_descendants() { kill_descendants_of(getpid()); }

struct ProcessTree::Child {
  int id;
};

ProcessTree::ProcessTree(int child_id) : child_(std::make_unique<Child>(child_id)) {}
ProcessTree::~ProcessTree() = default;

std::int64_t ProcessTree::resident_bytes() const {
  std::int64_t bytes = resident_bytes_of(child_->id);
  for (const ProcessStatus& process : descendants_of(child_->id)) bytes += process.resident_bytes;
  return bytes;
}

void ProcessTree::kill_descendants() const { kill_descendants_of(child_->id); }

// reproc's own wait would also wait for the child's children, and cannot tell signal 9 from exit
// code 137.
ProcessEnding ProcessTree::wait_for_child() const {
  siginfo_t end{};
  while (waitid(P_PID, child_->id, &end, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
  }
  const int code = end.si_status;
  if (end.si_code == CLD_KILLED || end.si_code == CLD_DUMPED)
    return {std::nullopt, tr("signal {}, {}", code, strsignal(code))};
  return {code, tr("exit code {}", code)};
}

}  // namespace warpscope
