#include "course/exercises/exercise.h"

#include <algorithm>

#include "base/assets.h"
#include "base/parse.h"
#include "inspection/program_templates.h"
#include "platform/input_file.h"
#include "platform/output_file.h"
#include "platform/paths.h"
#include "platform/source_file.h"

namespace warpscope {
namespace {

std::map<std::string, ExerciseFiles> built_in_exercise_files() {
  constexpr std::string_view root = "kernels/exercises/";
  std::map<std::string, ExerciseFiles> folders;
  for (const Asset& file : all_assets()) {
    if (!file.name.starts_with(root)) continue;
    const std::vector<std::string_view> parts = split(file.name.substr(root.size()), '/');
    if (parts.size() == 2) folders[std::string(parts[0])].emplace(parts[1], file.bytes);
  }
  return folders;
}

Exercise read_exercise_folder(const std::filesystem::path& given) {
  const std::filesystem::path folder = real_path(given);
  try {
    ExerciseFiles files;
    for (const std::string_view name : {Exercise::settings_file, Exercise::starter_file,
                                        Exercise::solution_file, Exercise::expected_file}) {
      const std::filesystem::path file = folder / name;
      if (!file_exists(file)) continue;
      files.emplace(
          name, name.ends_with(".cu")
                    ? read_source_text(file, Exercise::max_file_bytes)
                    : replaced(as_utf8(read_file(file, Exercise::max_file_bytes)), "\r\n", "\n"));
    }
    Exercise exercise = parse_exercise(path_text(folder.filename()), std::move(files));
    exercise.folder = path_text(folder);
    return exercise;
  } catch (const InputError& error) {
    throw InputError("{}: {}", path_text(given), error.message());
  }
}

}  // namespace

std::string_view Exercise::file(std::string_view file_name) const {
  const auto found = files.find(file_name);
  return found == files.end() ? std::string_view() : found->second;
}

ProgramCode Exercise::program(std::string_view file_name) const {
  const bool is_plain = id.find_first_of("\"\\:\n\r") == std::string::npos;
  return {{{is_plain ? id + ".cu" : std::string(ProgramCode::default_name),
            std::string(file(file_name))}},
          is_shipped_source(file(file_name))};
}

ProgramLaunch Exercise::launch_of(const ExerciseCase& each, ProgramCode code) const {
  return {.code = std::move(code),
          .arguments = each.command_line,
          .input = each.input,
          .call = each.call,
          .skips_main = !kernel.empty(),
          .instruction_limit = instruction_limit};
}

Exercise find_exercise(std::string_view name) {
  std::map<std::string, ExerciseFiles> built_in = built_in_exercise_files();
  const std::string id = replaced(lower_case(trimmed(name)), "_", "-");
  if (built_in.contains(id)) return parse_exercise(id, std::move(built_in[id]));
  std::filesystem::path folder = path_from_utf8(trimmed(name));
  if (folder.filename() == Exercise::settings_file) folder.replace_filename(".");
  std::error_code ignored;
  if (!folder.empty() && file_exists(folder / Exercise::settings_file))
    return read_exercise_folder(folder);
  if (folder.has_parent_path() || std::filesystem::is_directory(folder, ignored))
    throw InputError("the folder {} has no exercise.toml", name);
  std::vector<std::string_view> ids;
  ids.reserve(built_in.size());
  for (const auto& [known, files] : built_in) ids.emplace_back(known);
  throw InputError(
      "there is no exercise '{}'; the nearest is '{}', and `exercise list` shows them all", name,
      nearest_name(id, ids));
}

std::vector<Exercise> built_in_exercises() {
  std::vector<Exercise> exercises;
  for (auto& [id, files] : built_in_exercise_files())
    exercises.push_back(parse_exercise(id, std::move(files)));
  std::ranges::stable_sort(exercises, {}, &Exercise::order);
  return exercises;
}

void prepare_exercise(ProgramSettings& program) {
  if (program.exercise.empty()) return;
  const Exercise exercise = find_exercise(program.exercise);
  program.exercise = exercise.name();
  if (!program.launch.code) program.launch.code = exercise.program(Exercise::starter_file);
  if (program.launch.instruction_limit == 0)
    program.launch = exercise.launch_of(exercise.cases.front(), program.launch.code);
}

}  // namespace warpscope
