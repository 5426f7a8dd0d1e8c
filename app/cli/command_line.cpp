#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <list>

#include "base/parse.h"
#include "base/version.h"
#include "cli/scene_options.h"
#include "julia/kernel_source.h"
#include "platform/source_file.h"

namespace warpscope {
namespace {

constexpr int bad_input = 2;
constexpr int failure = 1;

std::vector<Subcommand> subcommands() {
  std::vector<Subcommand> all{devices_command(), render_command(),    screenshot_command(),
                              map_command(),     occupancy_command(), bench_command(),
                              sweep_command(),   record_command(),    export_command(),
                              compile_command(), exec_command(),      standalone_command(),
                              worker_command()};
  for (const std::vector<Subcommand>& group :
       {lab_commands(), lesson_commands(), exercise_commands()})
    all.insert(all.end(), group.begin(), group.end());
  return all;
}

bool is_positional(const std::string& option) { return option == "file" || option == "id"; }

CLI::App& add_subcommand(CLI::App& app, const Subcommand& command) {
  const std::vector<std::string_view> words = split(command.name, ' ');
  const std::string first(words[0]);
  if (words.size() == 1) return *app.add_subcommand(first, command.help);
  CLI::App* group = app.get_subcommand_no_throw(first);
  if (group == nullptr)
    group =
        app.add_subcommand(
               first, fmt::format("Commands for the course's {0}s; `{0} list` lists them", first))
            ->require_subcommand(1);
  return *group->add_subcommand(std::string(words[1]), command.help);
}

// One subcommand's options, as the parser holds them.
void point_out_other_encodings(const Invocation& call) {
  std::vector<std::string> files;
  if (call.lists.contains("file")) files = call.lists.at("file");
  for (const char* option : {"file", "kernel", "lab-code", "program", "versus-program"}) {
    if (call.has(option)) files.push_back(call.options.at(option));
  }
  for (const std::string& file : files) {
    if (!is_kernel_file(path_from_utf8(file))) continue;
    try {
      const Message notice =
          encoding_notice(read_source_text(path_from_utf8(file), ProgramCode::max_bytes));
      if (!notice.empty())
        call.errors << fmt::format("warpscope: {}: {}\n", file, notice.english());
    } catch (const InputError&) {
      continue;  // the command reports this itself
    }
  }
}

class Parser {
 public:
  Parser(CLI::App& app, Subcommand command) : app_(app), command_(std::move(command)) {
    for (const Option& option : command_.options) {
      (option.is_list ? add_list(option) : add(option.name, option.hint, option.help))
          ->required(option.is_required);
    }
    if (command_.scene_use == SceneUse::none) return;
    for (const Option& option : scene_options())
      add(option.name, option.hint, option.help)->group("Scene options");
    add("file", "FILE",
        "CUDA code (.cu), a scene or a deck (.toml), or a PNG that Warpscope saved");
  }

  [[nodiscard]] bool was_chosen() const { return app_.parsed(); }
  [[nodiscard]] const Subcommand& command() const { return command_; }

  // `outer` holds the options that came before the subcommand's name.
  void run(const Parser& outer, std::vector<std::string> arguments, std::ostream& out,
           std::ostream& errors) const {
    const Scene defaults;
    Invocation call{defaults, given(), out, errors};
    call.lists = lists_;
    call.arguments = std::move(arguments);
    for (const auto& [name, text] : outer.given()) {
      if (name == "file" && !values_.contains(name))
        throw InputError("{} takes no file", command_.name);
      if (!values_.contains(name)) throw InputError("{} has no option --{}", command_.name, name);
      call.options.emplace(name, text);
    }
    if (command_.scene_use != SceneUse::none) read_scene_options(call, command_.scene_use);
    point_out_other_encodings(call);
    command_.run(call);
  }

 private:
  CLI::Option* add(const std::string& name, const std::string& hint, const std::string& help) {
    const std::string spelling = (name == "output"      ? "-o,--"
                                  : is_positional(name) ? ""
                                                        : "--") +
                                 name;
    CLI::Option* option = hint.empty()
                              ? app_.add_flag(spelling, values_[name], help)
                              : app_.add_option(spelling, values_[name], help)->type_name(hint);
    return option->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }

  // A list that has a name is spelt as a compiler's option is, such as -I.
  CLI::Option* add_list(const Option& option) {
    const bool has_name = !is_positional(option.name);
    return app_.add_option((has_name ? "-" : "") + option.name, lists_[option.name], option.help)
        ->type_name(option.hint)
        ->allow_extra_args(!has_name);
  }

  [[nodiscard]] std::map<std::string, std::string> given() const {
    std::map<std::string, std::string> options = values_;
    std::erase_if(options, [&](const auto& option) {
      return app_.count(is_positional(option.first) ? option.first : "--" + option.first) == 0;
    });
    return options;
  }

  CLI::App& app_;
  Subcommand command_;
  std::map<std::string, std::string> values_;
  std::map<std::string, std::vector<std::string>> lists_;
};

// Removes "--" and the words after it, and returns those words, if the command takes arguments.
std::vector<std::string> take_arguments(std::span<char*>& words, const std::list<Parser>& parsers) {
  const auto dashes = std::find(words.begin(), words.end(), std::string_view("--"));
  const auto takes_them = [&](const Parser& parser) {
    return parser.command().takes_arguments &&
           std::find(words.begin(), dashes, parser.command().name) != dashes;
  };
  if (dashes == words.end() || std::ranges::none_of(parsers, takes_them)) return {};
  std::vector<std::string> arguments(dashes + 1, words.end());
  words = {words.begin(), dashes};
  return arguments;
}

// A bare word that is no file was meant as a command.
void refuse_mistyped_command(const CLI::App& app) {
  if (app.count("file") == 0) return;
  const auto word = app.get_option("file")->as<std::string>();
  std::error_code ignored;
  if (word.find_first_of("./\\") != std::string::npos ||
      std::filesystem::exists(path_from_utf8(word), ignored))
    return;
  const std::vector<Subcommand> known = subcommands();
  std::vector<std::string_view> names(known.size());
  std::ranges::transform(known, names.begin(),
                         [](const Subcommand& command) { return split(command.name, ' ')[0]; });
  throw InputError(
      "'{}' is neither a command nor a file; the nearest command is '{}', and --help lists all "
      "commands",
      word, nearest_name(word, names));
}

int parse_and_run(int argc, char** argv, std::ostream& out, std::ostream& errors) {
  CLI::App app("Warpscope shows how a GPU runs a kernel. With no command, it opens the window.",
               "warpscope");
  app.set_version_flag("--version", fmt::format("warpscope {}", version()));
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // a path may start with a slash
  app.get_formatter()->column_width(34);
  const Parser window(app, window_command());
  std::list<Parser> parsers;
  for (Subcommand& command : subcommands()) {
    CLI::App& sub_app = add_subcommand(app, command);
    parsers.emplace_back(sub_app, std::move(command));
  }
  std::span<char*> words(argv, argc);
  std::vector<std::string> arguments = take_arguments(words, parsers);
  try {
    app.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::Success& request) {
    return app.exit(request, out, errors);
  } catch (const CLI::ParseError& error) {
    throw InputError("{}; --help lists the commands and options", error.what());
  }
  const auto chosen = std::ranges::find_if(parsers, &Parser::was_chosen);
  if (chosen == parsers.end()) refuse_mistyped_command(app);
  (chosen == parsers.end() ? window : *chosen).run(window, std::move(arguments), out, errors);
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
  } catch (const ReportedFailure&) {
    return failure;
  } catch (const InputError& error) {
    return report(error.what(), bad_input);
  } catch (const std::bad_alloc&) {
    return report("there is not enough memory; choose a smaller --size", failure);
  } catch (const std::exception& error) {
    return report(error.what(), failure);
  }
}

}  // namespace warpscope
