// The fuzzer's way into the parser, the linker, the printer and the guard.
#pragma once

#include <stdexcept>
#include <string_view>

#include "base/error.h"
#include "ptx/linker.h"
#include "ptx/module.h"
#include "ptx/parser.h"
#include "ptx/printer.h"
#include "ptx/ptx_guard.h"

namespace warpscope::testing {

// The functions, without the numbers of their positions, which depend on the order of the text.
inline std::vector<PtxFunction> code_of(const PtxModule& module) {
  std::vector<PtxFunction> functions = module.functions;
  for (PtxFunction& function : functions) {
    function.position = no_position;
    for (PtxInstruction& instruction : function.body) instruction.position = no_position;
    if (function.is_kernel && !function.has_body) function.directives.clear();
  }
  return functions;
}

// Returns false if the parser refuses the text. Throws if the tree does not survive being printed
// and parsed again, or if anything but an InputError comes of it.
inline bool try_ptx(std::string_view text) {
  PtxModule module;
  try {
    module = parse_ptx(text);
  } catch (const InputError&) {
    return false;
  }
  const PtxModule again = parse_ptx(print_ptx(module));
  if (code_of(again) != code_of(module) || again.files != module.files ||
      !std::ranges::is_permutation(again.variables, module.variables)) {
    throw std::logic_error("a module changed");
  }
  for (const PtxFunction& function : module.functions) {
    name_as_written(function.name);
    try {
      if (function.is_kernel) guard_kernel(Module(parse_ptx(text)), function.name);
    } catch (const CannotGuard&) {
      continue;
    }
  }
  std::optional<PtxModule> linked;
  try {
    linked = link_ptx({module, again});
  } catch (const InputError&) {
    return true;
  }
  parse_ptx(print_ptx(*linked));
  return true;
}

}  // namespace warpscope::testing
