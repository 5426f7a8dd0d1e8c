#include "platform/virtual_memory.h"

#include <cstdint>
#include <new>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace warpscope {

#ifdef _WIN32

std::size_t page_bytes() {
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  return system.dwPageSize;
}

bool protect_pages(std::span<std::byte> range, PageAccess access) {
  const DWORD flags = access == PageAccess::none   ? PAGE_NOACCESS
                      : access == PageAccess::read ? PAGE_READONLY
                                                   : PAGE_READWRITE;
  DWORD before = 0;
  return range.empty() || VirtualProtect(range.data(), range.size(), flags, &before) != 0;
}

ReservedPages::ReservedPages(std::size_t bytes) {
  // High addresses, as on Linux, are never mistaken for ordinary numbers.
  void* const start = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_TOP_DOWN, PAGE_NOACCESS);
  if (start == nullptr) throw std::bad_alloc();
  bytes_ = {static_cast<std::byte*>(start), bytes};
}

ReservedPages::~ReservedPages() { VirtualFree(bytes_.data(), 0, MEM_RELEASE); }

std::span<std::byte> ReservedPages::commit(std::size_t offset, std::size_t bytes) {
  const std::span<std::byte> part = bytes_.subspan(offset, bytes);
  if (bytes > 0 && VirtualAlloc(part.data(), bytes, MEM_COMMIT, PAGE_READWRITE) == nullptr) {
    throw std::bad_alloc();
  }
  return part;
}

void ReservedPages::decommit() { VirtualFree(bytes_.data(), bytes_.size(), MEM_DECOMMIT); }

#else

namespace {
constexpr int reserved_page_flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
}

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

bool protect_pages(std::span<std::byte> range, PageAccess access) {
  const int flags = access == PageAccess::none   ? PROT_NONE
                    : access == PageAccess::read ? PROT_READ
                                                 : PROT_READ | PROT_WRITE;
  const std::size_t into_page = reinterpret_cast<std::uintptr_t>(range.data()) % page_bytes();
  return range.empty() || mprotect(range.data() - into_page, range.size() + into_page, flags) == 0;
}

ReservedPages::ReservedPages(std::size_t bytes) {
  void* const start = mmap(nullptr, bytes, PROT_NONE, reserved_page_flags, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  bytes_ = {static_cast<std::byte*>(start), bytes};
}

ReservedPages::~ReservedPages() { munmap(bytes_.data(), bytes_.size()); }

std::span<std::byte> ReservedPages::commit(std::size_t offset, std::size_t bytes) {
  const std::span<std::byte> part = bytes_.subspan(offset, bytes);
  if (!protect_pages(part, PageAccess::read_write)) throw std::bad_alloc();
  return part;
}

void ReservedPages::decommit() {
  // A fresh mapping in the same place drops the old pages.
  if (mmap(bytes_.data(), bytes_.size(), PROT_NONE, reserved_page_flags | MAP_FIXED, -1, 0) ==
      MAP_FAILED) {
    protect_pages(bytes_, PageAccess::none);
  }
}

#endif

}  // namespace warpscope
