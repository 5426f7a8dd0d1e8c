#include "analysis/timing/folding.h"

#include <bit>
#include <set>

#include "sim/code/flow_graph.h"

namespace warpscope {
namespace {

constexpr float max_predicated_instructions = 7;
constexpr std::int64_t widest_load_bytes = 16;

bool is_bitwise(const PtxInstruction& instruction) {
  const std::string& opcode = instruction.opcode;
  return opcode == "and" || opcode == "or" || opcode == "xor" || opcode == "not";
}

bool is_sum(const PtxInstruction& instruction) {
  return instruction.opcode == "add" || instruction.opcode == "sub";
}

// True if one machine instruction does the work of both.
bool can_absorb(const PtxInstruction& reader, const PtxInstruction& writer) {
  const std::vector<PtxType> types = writer.types();
  if (types.empty()) return false;
  if (writer.opcode == "setp") return is_bitwise(reader);
  if (is_bitwise(writer)) return is_bitwise(reader);
  if (writer.opcode == "cvt") return reader.opcode == "shl" && writer.has("s32");
  if (!is_sum(reader)) return false;
  if (is_real_type(types.back()))
    return writer.opcode == "mul" && !writer.has("rn") && !reader.has("rn");
  return is_sum(writer) || (writer.opcode == "mul" && !writer.has("hi")) ||
         (writer.opcode == "shl" && writer.operands.back().kind == PtxOperand::Kind::integer);
}

class Folder {
 public:
  Folder(const PtxFunction& function, const DataFlow& flow)
      : function_(function), body_(function.body), flow_(flow), has_absorbed_(body_.size()) {
    for (std::size_t index = 0; index < body_.size(); ++index) {
      folded_.push_back({expansion_of(body_[index])});
      if (const auto target = target_of(index); target && *target <= index)
        loops_.emplace_back(*target, index);
    }
  }

  std::vector<FoldedInstruction> fold() {
    for (std::size_t index = 0; index < body_.size(); ++index) {
      fold_constant(index);
      keep_move(index);
      share_reciprocal(index);
      fold_into_readers(index);
    }
    narrow_shared_addresses();
    merge_shared_loads();
    for (std::size_t index = 0; index < body_.size(); ++index) replace_short_branch(index);
    for (const auto& [first, last] : loops_) unroll(first, last);
    return std::move(folded_);
  }

 private:
  [[nodiscard]] std::optional<std::size_t> target_of(std::size_t index) const {
    if (body_[index].opcode != "bra" || body_[index].operands.empty()) return std::nullopt;
    const auto label = function_.labels.find(body_[index].operands[0].name);
    return label == function_.labels.end() ? std::nullopt : std::optional(label->second);
  }

  // A constant at a fixed address is an operand.
  void fold_constant(std::size_t index) {
    const PtxOperand* const address = address_operand(body_[index]);
    if (address == nullptr || body_[index].space() != StateSpace::constant) return;
    const DataFlow::Register* const base = flow_.find(*address);
    if (base == nullptr || base->writes == 0) folded_[index].expansion = {};
  }

  // A move stays where paths with different values meet, unless both registers can be the same one.
  void keep_move(std::size_t index) {
    const PtxInstruction& move = body_[index];
    if (move.opcode != "mov" || move.operands.size() != 2 || move.types().empty()) return;
    const DataFlow::Register* const to = flow_.find(move.operands[0]);
    const DataFlow::Register* const from = flow_.find(move.operands[1]);
    if (to != nullptr && to->writes > 1 && (from == nullptr || from->readers.size() > 1))
      folded_[index].expansion.other = bytes_of(move.types().back()) > 4 ? 2 : 1;
  }

  // ptxas unrolls a short loop with no branch in it, if a counter with a fixed step ends it.
  void unroll(std::size_t first, std::size_t last) {
    constexpr std::size_t max_instructions = 40;
    if (last - first > max_instructions || !body_[last].guard) return;
    const std::span loop(&body_[first], last - first);
    if (std::ranges::any_of(loop, ends_run) || function_.pragmas.contains(first)) return;
    const auto is_counter = [&](RegisterNumber number) {
      const std::size_t writer = flow_.registers()[number].writer;
      return writer >= first && writer < last && is_sum(body_[writer]) &&
             body_[writer].operands.back().kind == PtxOperand::Kind::integer;
    };
    if (std::ranges::any_of(flow_.operands(flow_.find(*body_[last].guard)->writer).sources,
                            is_counter))
      folded_[last].unrolling = 4;
  }

  void share_reciprocal(std::size_t index) {
    const PtxInstruction& division = body_[index];
    if (division.opcode != "div" && division.opcode != "rem") return;
    if (division.operands.size() != 3 || division.types().empty() ||
        is_real_type(division.types().back()))
      return;
    const DataFlow::Register* const divisor = flow_.find(division.operands[2]);
    if (divisor != nullptr && divisor->writes > 1) return;
    const auto leaves_divisor_alone = [&](const auto& loop) {
      return loop.first <= index && index <= loop.second && divisor->writer < loop.first;
    };
    if (divisor == nullptr || !divisors_.insert(divisor).second ||
        std::ranges::any_of(loops_, leaves_divisor_alone))
      folded_[index].expansion = division_by_known_divisor(division);
    // A quotient and its remainder are one multiplication apart.
    if (!divisions_.emplace(division.operands[1].name, divisor).second && divisor != nullptr)
      folded_[index].expansion = {.multiply = 1};
  }

  void fold_into_readers(std::size_t index) {
    const PtxInstruction& writer = body_[index];
    const std::vector<RegisterNumber>& results = flow_.operands(index).results;
    if (results.size() != 1 || (has_absorbed_[index] && writer.opcode != "shl")) return;
    const DataFlow::Register& result = flow_.registers()[results[0]];
    // An offset in bytes is worked out again for each array that it indexes.
    const bool may_be_repeated = writer.has("wide") || writer.opcode == "shl";
    if (result.writes != 1 || result.readers.empty()) return;
    if (result.readers.size() > 1 && !may_be_repeated) return;
    const auto takes_it = [&](std::size_t reader) {
      return reader > index && !has_absorbed_[reader] && can_absorb(body_[reader], writer) &&
             !starts_loop_between(index, reader);
    };
    if (!std::ranges::all_of(result.readers, takes_it)) return;
    for (const std::size_t reader : result.readers) {
      has_absorbed_[reader] = true;
      if (writer.opcode == "mul" || writer.opcode == "setp")
        folded_[reader].expansion = folded_[index].expansion;
    }
    folded_[index].expansion = {};
  }

  [[nodiscard]] bool starts_loop_between(std::size_t writer, std::size_t reader) const {
    return std::ranges::any_of(loops_, [&](const auto& loop) {
      return writer < loop.first && loop.first <= reader && reader <= loop.second;
    });
  }

  // PTX works out addresses in shared memory with 64 bits, but 32 are enough.
  void narrow_shared_addresses() {
    std::vector<bool> is_address(flow_.registers().size());
    for (std::size_t index = body_.size(); index-- > 0;) {
      const PtxInstruction& instruction = body_[index];
      const auto& [results, sources] = flow_.operands(index);
      if (const PtxOperand* const address = address_operand(instruction)) {
        const DataFlow::Register* const base = flow_.find(*address);
        if (base != nullptr && instruction.space() == StateSpace::shared)
          is_address[base - flow_.registers().data()] = true;
      } else if (results.size() == 1 && is_address[results[0]] &&
                 (instruction.has("s64") || instruction.has("b64") || instruction.has("wide"))) {
        Expansion& expansion = folded_[index].expansion;
        expansion = {.other = std::min(expansion.instructions(), 1.0F)};
        for (const RegisterNumber source : sources) is_address[source] = true;
      }
    }
  }

  void merge_shared_loads() {
    std::set<std::size_t> targets;
    for (const auto& [label, index] : function_.labels) targets.insert(index);
    // The loads of each aligned piece of memory, by its base register and its place after that.
    std::map<std::pair<const DataFlow::Register*, std::int64_t>, std::vector<std::size_t>> pieces;
    const auto merge_pieces = [&] {
      for (const auto& [place, loads] : pieces) merge(loads, 1 << place.first->zero_bits);
      pieces.clear();
    };
    for (std::size_t index = 0; index < body_.size(); ++index) {
      const PtxInstruction& load = body_[index];
      const PtxOperand* const address = address_operand(load);
      const bool is_shared = address != nullptr && load.space() == StateSpace::shared;
      if (targets.contains(index) || ends_run(load) || (is_shared && load.opcode != "ld"))
        merge_pieces();
      if (!is_shared || load.opcode != "ld" || load.has("volatile") || load.guard) continue;
      const DataFlow::Register* const base = flow_.find(*address);
      if (base != nullptr && load.operands[0].kind == PtxOperand::Kind::name)
        pieces[{base, address->value >> base->zero_bits}].push_back(index);
    }
    merge_pieces();
  }

  void merge(const std::vector<std::size_t>& loads, std::int64_t piece_bytes) {
    const std::vector<PtxType> types = body_[loads[0]].types();
    if (loads.size() < 2 || types.empty() || bytes_of(types.back()) < 4) return;
    const std::int64_t wanted = std::ssize(loads) * bytes_of(types.back());
    if (2 * wanted < piece_bytes) return;
    folded_[loads[0]].merged_bytes = std::bit_ceil(
        static_cast<std::uint32_t>(std::min({wanted, piece_bytes, widest_load_bytes})));
    for (const std::size_t load : std::span(loads).subspan(1))
      folded_[load] = {.merged_into = loads[0]};
  }

  void replace_short_branch(std::size_t index) {
    const std::optional<std::size_t> target = target_of(index);
    if (!target || *target <= index) return;
    float skipped = 0;
    for (std::size_t at = index + 1; at < *target; ++at) {
      const bool jumps_ahead = !body_[at].guard && target_of(at) > at;
      if (!jumps_ahead) skipped += folded_[at].expansion.instructions();
      if (skipped > max_predicated_instructions || folded_[at].expansion.has_slow_path ||
          (ends_run(body_[at]) && !jumps_ahead))
        return;
    }
    folded_[index].expansion = {};
    folded_[index].is_removed_branch = true;
    if (!body_[index].guard) return;
    folded_[index].predicated_instructions = skipped;
    for (std::size_t at = index + 1; at < *target; ++at) folded_[at].is_predicated = true;
  }

  const PtxFunction& function_;
  const std::vector<PtxInstruction>& body_;
  const DataFlow& flow_;
  std::vector<FoldedInstruction> folded_;
  std::vector<bool> has_absorbed_;
  std::vector<std::pair<std::size_t, std::size_t>> loops_;  // their first and last instructions
  std::set<const DataFlow::Register*> divisors_;
  std::set<std::pair<std::string_view, const DataFlow::Register*>> divisions_;
};

}  // namespace

std::vector<FoldedInstruction> fold_instructions(const PtxFunction& function,
                                                 const DataFlow& flow) {
  return Folder(function, flow).fold();
}

}  // namespace warpscope
