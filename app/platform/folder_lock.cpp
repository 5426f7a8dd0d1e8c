#include "platform/folder_lock.h"

#ifdef _WIN32
#include <windows.h>

#include <string>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#endif

namespace warpscope {

#ifdef _WIN32

// The name of a mutex is short and has no backslash, so it is made from a hash of the path.
FolderLock::FolderLock(const std::filesystem::path& folder)
    : handle_(CreateMutexW(nullptr, FALSE,
                           (L"Warpscope " + std::to_wstring(hash_value(folder))).c_str())) {
  WaitForSingleObject(std::get<void*>(handle_), INFINITE);
}

FolderLock::~FolderLock() {
  ReleaseMutex(std::get<void*>(handle_));
  CloseHandle(std::get<void*>(handle_));
}

#else

FolderLock::FolderLock(const std::filesystem::path& folder)
    : handle_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
  flock(std::get<int>(handle_), LOCK_EX);
}

FolderLock::~FolderLock() { close(std::get<int>(handle_)); }

#endif

}  // namespace warpscope
