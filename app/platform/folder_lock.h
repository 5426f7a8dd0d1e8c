#pragma once

#include <filesystem>
#include <variant>

namespace warpscope {

// Waits until no other process holds this lock. The system releases it if the process is killed.
// On a file system without locks, it does nothing.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::variant<int, void*> handle_;  // a file descriptor, or a handle on Windows
};

}  // namespace warpscope
