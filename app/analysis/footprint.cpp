#include "analysis/footprint.h"

#include "analysis/accesses/memory_kinds.h"

namespace warpscope {
namespace {

// Through volatile accesses and atomics of system scope, a running kernel talks to the host.
bool is_meant_for_host(const MemoryAccess& access) {
  const MemoryKind kind = access.allocation->kind;
  return access.scope == MemoryScope::system &&
         (kind == MemoryKind::managed || kind == MemoryKind::pinned);
}

class BlockFootprint final : public FootprintRecorder {
 public:
  explicit BlockFootprint(Footprint& total) : total_(total) {}
  ~BlockFootprint() override {
    const Footprint own = take();
    total_.read.add(own.read);
    total_.written.add(own.written);
    total_.atomic.add(own.atomic);
  }

  void on_access(const MemoryAccess& access) override {
    if (!is_meant_for_host(access)) FootprintRecorder::on_access(access);
  }

 private:
  Footprint& total_;
};

}  // namespace

void FootprintRecorder::on_access(const MemoryAccess& access) {
  const MemoryKind kind = access.allocation->kind;
  if (!is_global_memory(kind) && kind != MemoryKind::constant) return;
  AccessPattern& pattern = patterns_.of(access);
  ByteSet& used = access.kind == AccessKind::read    ? footprint_.read
                  : access.kind == AccessKind::write ? footprint_.written
                                                     : footprint_.atomic;
  pattern.for_each_line([&](const LineAccess& part) { used.add_in_line(part.line, part.bytes); });
}

std::unique_ptr<BlockObserver> FootprintObserver::observe_blocks() {
  return std::make_unique<BlockFootprint>(footprint_);
}

}  // namespace warpscope
