#include "cli/command_line.h"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <list>

#include "cli/subcommand.h"
#include "core/launch_plan.h"
#include "core/output_file.h"
#include "core/presets.h"
#include "core/recording_file.h"
#include "core/scene_fields.h"
#include "core/version.h"

namespace warpscope {
namespace {

constexpr int bad_input = 2;
constexpr int failure = 1;

std::vector<Subcommand> subcommands() {
  return {devices_command(),   render_command(), screenshot_command(), map_command(),
          occupancy_command(), bench_command(),  sweep_command(),      record_command()};
}

template <class Rows, class Name>
std::string names_in(const Rows& rows, Name name) {
  std::vector<std::string_view> names;
  names.reserve(rows.size());
  for (const auto& row : rows) names.emplace_back(row.*name);
  return fmt::to_string(fmt::join(names, ", "));
}

// One subcommand's options, as the parser holds them.
class Parser {
 public:
  Parser(CLI::App& app, Subcommand command) : app_(app), command_(std::move(command)) {
    for (const Option& option : command_.options) {
      add(option.name, option.hint, option.help)->required(option.is_required);
    }
    if (command_.scene_use == SceneUse::none) return;
    const std::string group = "Scene options";
    add("preset", "NAME", "Start from one of " + names_in(presets(), &Preset::name))->group(group);
    for (const SceneField& field : scene_fields()) {
      std::string help(field.help);
      if (field.key == "kernel") help += ": " + names_in(kernels(), &KernelInfo::name);
      add(std::string(field.key), field.hint, help)->group(group);
    }
  }

  [[nodiscard]] bool was_chosen() const { return app_.parsed(); }

  // `outer` holds the options that came before the subcommand's name.
  void run(const Parser& outer, std::ostream& out, std::ostream& errors) const {
    Invocation call{{}, given(), out, errors};
    for (const auto& [name, text] : outer.given()) {
      if (!values_.contains(name)) throw InputError("{} has no option --{}", command_.name, name);
      call.options.emplace(name, text);
    }
    if (command_.scene_use != SceneUse::none) call.scene = read_scene(call);
    command_.run(call);
  }

 private:
  CLI::Option* add(const std::string& name, const std::string& hint, const std::string& help) {
    const std::string spelling = (name == "output" ? "-o,--" : "--") + name;
    CLI::Option* option = hint.empty()
                              ? app_.add_flag(spelling, values_[name], help)
                              : app_.add_option(spelling, values_[name], help)->type_name(hint);
    return option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }

  [[nodiscard]] std::map<std::string, std::string> given() const {
    std::map<std::string, std::string> options = values_;
    std::erase_if(options,
                  [&](const auto& option) { return app_.count("--" + option.first) == 0; });
    return options;
  }

  [[nodiscard]] Scene read_scene(const Invocation& call) const {
    Scene scene =
        call.read("preset",
                  [](const std::string& name) { return find_preset(name).applied_to({}); })
            .value_or(Scene{});
    for (const SceneField& field : scene_fields()) {
      const auto option = call.options.find(std::string(field.key));
      if (option != call.options.end()) set_field(scene, field.key, option->second);
    }
    validate(scene);
    if (!scene.target.recording.empty()) read_recording(path_from_utf8(scene.target.recording));
    // Starting CUDA can take a second, and these limits do not depend on the GPU.
    if (command_.scene_use == SceneUse::launch) check_universal_limits(scene);
    return scene;
  }

  CLI::App& app_;
  Subcommand command_;
  std::map<std::string, std::string> values_;
};

int parse_and_run(int argc, char** argv, std::ostream& out, std::ostream& errors) {
  CLI::App app("Warpscope shows how a GPU runs a kernel. With no command, it opens the window.",
               "warpscope");
  app.set_version_flag("--version", fmt::format("warpscope {}", version()));
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(34);
  const Parser window(app, window_command());
  std::list<Parser> parsers;
  for (Subcommand& command : subcommands()) {
    CLI::App& sub_app = *app.add_subcommand(command.name, command.help);
    parsers.emplace_back(sub_app, std::move(command));
  }
  try {
    app.parse(argc, app.ensure_utf8(argv));
  } catch (const CLI::Success& request) {
    return app.exit(request, out, errors);
  } catch (const CLI::ParseError& error) {
    throw InputError("{}; --help lists the commands and options", error.what());
  }
  const auto chosen = std::ranges::find_if(parsers, &Parser::was_chosen);
  (chosen == parsers.end() ? window : *chosen).run(window, out, errors);
  if (!out.flush()) throw Error("could not write to standard output");
  return 0;
}

}  // namespace

int run_command_line(int argc, char** argv, std::ostream& out, std::ostream& errors) {
  const auto report = [&](std::string_view message, int exit_code) {
    errors << "warpscope: " << message << '\n';
    return exit_code;
  };
  try {
    return parse_and_run(argc, argv, out, errors);
  } catch (const InputError& error) {
    return report(error.what(), bad_input);
  } catch (const std::bad_alloc&) {
    return report("there is not enough memory; choose a smaller --size", failure);
  } catch (const std::exception& error) {
    return report(error.what(), failure);
  }
}

}  // namespace warpscope
