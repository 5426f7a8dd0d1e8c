// Keeps a value for each place in the code that a launch reaches. Its size does not depend on the
// size of the module.
#pragma once

#include <array>
#include <ranges>
#include <unordered_map>

#include "sim/simulator.h"

namespace warpscope {

// An instruction, with as much of the way to it as its line in the user's files depends on.
struct CodeSite {
  static constexpr InstructionId no_call = ~InstructionId{0};

  InstructionId instruction = no_call;
  InstructionId call = no_call;  // the innermost one that has a line in the user's files

  [[nodiscard]] std::optional<SourceLine> user_line(const LoadedModule& module) const {
    return module.user_line(
        {.instruction = instruction, .calls = std::span(&call, call == no_call ? 0 : 1)});
  }
  bool operator==(const CodeSite&) const = default;
};

template <class Value>
class SiteTable {
 public:
  explicit SiteTable(const LoadedModule& module) : module_(module) {}
  SiteTable(const SiteTable&) = delete;
  SiteTable& operator=(const SiteTable&) = delete;

  Value& operator[](const WarpAt& at) {
    Value* const value = find_quickly(at);
    return value != nullptr ? *value : find_slowly(at);
  }
  // Finds only a site in the kernel's own code that was used lately.
  Value* find_quickly(const WarpAt& at) {
    const Recent& recent = recent_[at.instruction % recent_.size()];
    const bool is_same =
        recent.site.instruction == at.instruction && recent.site.call == CodeSite::no_call;
    return is_same && at.calls.empty() ? recent.value : nullptr;
  }

  CodeSite site_of(const WarpAt& at) {
    return {at.instruction, at.calls.empty() ? CodeSite::no_call : user_call(at.calls)};
  }

  // Pairs of a CodeSite and a Value, in no particular order.
  [[nodiscard]] const auto& entries() const { return values_; }

 private:
  struct Hash {
    std::size_t operator()(CodeSite site) const noexcept {
      return std::size_t{site.call} << 20 ^ site.instruction;
    }
  };
  struct Recent {
    CodeSite site;
    Value* value = nullptr;
  };

  [[gnu::noinline]] Value& find_slowly(const WarpAt& at) {
    const CodeSite site = site_of(at);
    Recent& recent = recent_[at.instruction % recent_.size()];
    if (recent.site != site) recent = {site, &values_[site]};
    return *recent.value;
  }

  [[gnu::noinline]] InstructionId user_call(std::span<const InstructionId> calls) {
    for (const InstructionId call : calls | std::views::reverse) {
      const auto [known, is_new] = has_user_line_.try_emplace(call);
      if (is_new) known->second = CodeSite{call}.user_line(module_).has_value();
      if (known->second) return call;
    }
    return CodeSite::no_call;
  }

  const LoadedModule& module_;
  std::array<Recent, 256> recent_;
  std::unordered_map<CodeSite, Value, Hash> values_;
  std::unordered_map<InstructionId, bool> has_user_line_;
};

}  // namespace warpscope
