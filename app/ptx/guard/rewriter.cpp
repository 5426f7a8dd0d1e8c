#include "ptx/guard/rewriter.h"

#include <fmt/format.h>

#include <iterator>
#include <utility>

#include "ptx/guard/address_tests.h"
#include "ptx/parser.h"

namespace warpscope {
namespace {

using Space = MemoryFault::Space;
using Action = MemoryFault::Action;

CannotGuard unknown_to_guard(std::string_view name) {
  return CannotGuard("the check does not understand its use of {}", name);
}

constexpr std::string_view silent_printf = R"(.func (.param .b32 printed) warpscope_printf(
.param .b64 format, .param .b64 values)
{
st.param.b32 [printed], 0;
ret;
}
)";

constexpr std::string_view test_registers = R"(.reg .b64 %warpscope_address, %warpscope_frame;
.reg .pred %warpscope_is_local;
)";

PtxModule parse_declarations(std::string_view text) {
  return parse_ptx(fmt::format(".version 1.0\n.target any\n{}", text));
}

PtxFunction parse_statements(std::string_view text) {
  return std::move(parse_declarations(fmt::format(".func f {{\n{}}}", text)).functions[0]);
}

template <class Item>
void move_to_end(std::vector<Item> items, std::vector<Item>& target) {
  std::ranges::move(items, std::back_inserter(target));
}

// Returns nullopt for registers and parameters.
std::optional<Space> guarded_space(StateSpace space) {
  switch (space) {
    case StateSpace::generic:
      return Space::generic;
    case StateSpace::global:
      return Space::global;
    case StateSpace::shared:
      return Space::shared;
    case StateSpace::local:
      return Space::local;
    case StateSpace::constant:
      return Space::constant;
    case StateSpace::reg:
    case StateSpace::param:
      break;
  }
  return std::nullopt;
}

GuardedVariable guarded_variable(const PtxVariable& variable) {
  const std::optional<Space> space = guarded_space(variable.space);
  if (space == Space::shared && !variable.is_defined()) return {variable.name, Space::shared, 0};
  if (!space || variable.bytes() == 0) throw unknown_to_guard(variable.name);
  // The compiler may widen a load into the padding.
  const auto alignment = static_cast<std::uint64_t>(variable.alignment);
  return {variable.name, *space, (variable.bytes() + alignment - 1) / alignment * alignment};
}

struct GuardedAccess {
  AddressTest test;
  int bytes = 0;
  PtxOperand address;
};

// Empty for any other instruction, and for the kinds of access that are left untested.
std::optional<GuardedAccess> access_in(const PtxInstruction& instruction) {
  const std::string& opcode = instruction.opcode;
  // These instructions make valid addresses that lie in no variable.
  if (opcode == "alloca") throw CannotGuard("it calls {}", opcode);
  if (opcode == "mapa") throw CannotGuard("it uses another block's shared memory");
  if (opcode == "cvta" && instruction.space() == StateSpace::param)
    throw CannotGuard("it takes the address of a __grid_constant__ parameter");
  const bool reads = opcode == "ld" || opcode == "ldu";
  const bool updates = opcode == "atom" || opcode == "red";
  if (!reads && !updates && opcode != "st") return std::nullopt;
  const std::optional<Space> space = guarded_space(instruction.space());
  if (!space || instruction.has("shared::cluster") || instruction.has("async") ||
      instruction.has("bulk")) {
    return std::nullopt;
  }

  const std::vector<PtxType> types = instruction.types();
  const auto address =
      std::ranges::find(instruction.operands, PtxOperand::Kind::address, &PtxOperand::kind);
  if (types.empty() || address == instruction.operands.end()) throw unknown_to_guard(opcode);
  const int width = instruction.has("v8")   ? 8
                    : instruction.has("v4") ? 4
                    : instruction.has("v2") ? 2
                                            : 1;
  const Action action = reads ? Action::read : updates ? Action::update : Action::write;
  return GuardedAccess{{*space, action}, width * bytes_of(types.back()), *address};
}

class GuardRewriter {
 public:
  explicit GuardRewriter(const Module& module)
      : module_(module), result_{module.ptx().version, module.ptx().target} {}

  PtxModule rewrite() && {
    for (const PtxVariable& variable : module_.ptx().variables) add_variable(variable);
    std::string support;
    std::vector<PtxFunction> functions;
    for (const PtxFunction& function : module_.ptx().functions) {
      if (function.has_body) {
        functions.push_back(guarded_function(function));
      } else if (function.name == "vprintf") {
        support += silent_printf;
      } else if (function.name == "__assertfail") {
        functions.push_back(function);
      } else {
        throw CannotGuard("it calls {}", name_as_written(function.name));
      }
    }
    PtxModule added = parse_declarations(support + address_tests_ptx(needed_tests_, variables_));
    move_to_end(std::move(added.variables), result_.variables);
    result_.functions = std::move(added.functions);
    move_to_end(std::move(functions), result_.functions);
    return std::move(result_);
  }

 private:
  void add_variable(const PtxVariable& variable) {
    if (variable.space == StateSpace::local ||
        !variables_.emplace(variable.name, guarded_variable(variable)).second) {
      throw unknown_to_guard(variable.name);
    }
    result_.variables.push_back(variable);
  }

  PtxFunction guarded_function(PtxFunction function) {
    is_in_kernel_ = function.is_kernel;
    // The tests need extra registers. With at most 64, a block of any size can still start.
    if (is_in_kernel_ && !function.directives.contains("maxntid") &&
        !function.directives.contains("reqntid")) {
      function.directives.try_emplace("maxnreg", std::vector<std::int64_t>{64});
    }
    function.position = no_position;
    place_variables(function);

    const std::vector<std::size_t> new_indices = guard_body(function.body);
    for (auto& [label, index] : function.labels) index = new_indices[index];
    for (auto& [index, pragma] : std::exchange(function.pragmas, {}))
      function.pragmas.emplace(new_indices[index], std::move(pragma));
    return function;
  }

  // Shared, global and constant variables move to module scope, where the tests can see them.
  void place_variables(PtxFunction& function) {
    frame_.reset();
    for (PtxVariable& variable :
         std::exchange(function.variables, parse_statements(test_registers).variables)) {
      if (variable.space == StateSpace::local) {
        if (frame_) throw unknown_to_guard(variable.name);
        frame_ = guarded_variable(variable);
      } else if (guarded_space(variable.space)) {
        add_variable(variable);
        continue;
      }
      function.variables.push_back(std::move(variable));
    }
  }

  // Returns where the code for each old instruction now starts, and then where the body ends.
  std::vector<std::size_t> guard_body(std::vector<PtxInstruction>& body) {
    std::vector<std::size_t> new_indices;
    int line = 0;
    for (PtxInstruction& instruction : std::exchange(body, {})) {
      new_indices.push_back(body.size());
      const PositionId position = std::exchange(instruction.position, no_position);
      // Line 0 marks code that the compiler has moved.
      if (position != no_position && module_.ptx().positions[position].line != 0)
        line = module_.user_line(position).value_or(SourceLine()).line;
      if (const std::optional<GuardedAccess> access = access_in(instruction)) {
        move_to_end(parse_statements(call_of_test(*access, line)).body, body);
        body.back().guard = instruction.guard;
      }
      for (PtxOperand& operand : instruction.operands) {
        if (operand.name == "vprintf") operand.name = "warpscope_printf";
      }
      body.push_back(std::move(instruction));
    }
    new_indices.push_back(body.size());
    return new_indices;
  }

  [[nodiscard]] std::string address_of_access(const GuardedAccess& access) const {
    const std::string base = access.address.name.empty() ? "0" : access.address.name;
    const bool is_narrow = access.test.has_narrow_addresses();
    std::string code;
    if (const auto named = variables_.find(base); named != variables_.end()) {
      code = access.test.load_address(named->second, "%warpscope_address");
    } else if (is_narrow && !(frame_ && frame_->name == base)) {
      code = fmt::format("cvt.u64.u32 %warpscope_address, {};\n", base);
    } else {
      code = fmt::format("mov.u64 %warpscope_address, {};\n", base);
    }
    code +=
        fmt::format("add.s64 %warpscope_address, %warpscope_address, {};\n", access.address.value);
    if (is_narrow) code += "and.b64 %warpscope_address, %warpscope_address, 0xffffffff;\n";
    return code;
  }

  // The call is the last instruction of this code.
  std::string call_of_test(const GuardedAccess& access, int line) {
    needed_tests_.insert(access.test);
    std::string code = address_of_access(access);
    std::string frame;
    if (access.test.may_reach(Space::local)) {
      if (!is_in_kernel_) {
        // A function may be handed its callers' arrays, so there any local address passes.
        code += "mov.u64 %warpscope_frame, %warpscope_address;\n";
        if (access.test.space == Space::generic) {
          code +=
              "isspacep.local %warpscope_is_local, %warpscope_address;\n"
              "@!%warpscope_is_local not.b64 %warpscope_frame, %warpscope_address;\n";
        }
        frame = fmt::format(", %warpscope_frame, {}", access.bytes);
      } else if (frame_) {
        code += access.test.load_address(*frame_, "%warpscope_frame");
        frame = fmt::format(", %warpscope_frame, {}", frame_->bytes);
      } else {
        frame = ", 0, 0";
      }
    }
    return code + fmt::format("call {}, (%warpscope_address, {}, {}{});\n",
                              access.test.function_name(), access.bytes, line, frame);
  }

  const Module& module_;
  PtxModule result_;
  GuardedVariables variables_;
  std::set<AddressTest> needed_tests_;

  // These describe the function that is being rewritten.
  bool is_in_kernel_ = false;
  std::optional<GuardedVariable> frame_;  // all its local arrays
};

}  // namespace

PtxModule with_address_tests(const Module& module) { return GuardRewriter(module).rewrite(); }

}  // namespace warpscope
