#include "labs/lab_folder.h"

#include <algorithm>
#include <array>

#include "base/assets.h"
#include "base/parse.h"
#include "julia/user_kernel.h"
#include "platform/folders.h"
#include "platform/input_file.h"
#include "platform/output_file.h"
#include "platform/paths.h"
#include "platform/source_file.h"

namespace warpscope {
namespace {

namespace fs = std::filesystem;

bool is_lab_folder(const fs::path& folder) {
  std::error_code ignored;
  return fs::is_regular_file(folder / "lab.toml", ignored);
}

Lab read_lab_folder(const fs::path& given) {
  constexpr std::size_t max_files = 16;
  std::error_code failure;
  const fs::path folder = real_path(given);
  try {
    LabFiles files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
      const fs::path name = entry.path().filename();
      if (name != "lab.toml" && name.extension() != ".cu") continue;
      if (files.size() == max_files) throw InputError("a lab may have at most {} files", max_files);
      files[path_text(name)] =
          name == "lab.toml"
              ? replaced(as_utf8(read_file(entry.path(), max_source_bytes)), "\r\n", "\n")
              : read_source_text(entry.path(), max_source_bytes);
    }
    if (failure) throw InputError(tr_data(failure.message()));
    Lab lab = parse_lab(path_text(folder.filename()), std::move(files));
    lab.folder = path_text(folder);
    return lab;
  } catch (const InputError& error) {
    throw InputError("{}: {}", path_text(given), error.message());
  }
}

std::map<std::string, LabFiles> built_in_folders() {
  constexpr std::string_view root = "kernels/labs/";
  std::map<std::string, LabFiles> folders;
  for (const Asset& file : all_assets()) {
    if (!file.name.starts_with(root)) continue;
    const std::vector<std::string_view> parts = split(file.name.substr(root.size()), '/');
    if (parts.size() == 2) folders[std::string(parts[0])].emplace(parts[1], file.bytes);
  }
  return folders;
}

// Every scene has it, and reading all labs would slow the start of every command.
const LabRef& first_lab() {
  static const LabRef lab(parse_lab("hello", built_in_folders().at("hello"), true), true);
  return lab;
}

std::vector<LabRef> read_built_in_labs() {
  std::vector<LabRef> labs{first_lab()};
  for (auto& [id, files] : built_in_folders()) {
    if (id != first_lab()->id) labs.emplace_back(parse_lab(id, std::move(files), true), true);
  }
  std::ranges::stable_sort(labs, {}, [](const LabRef& lab) { return lab->order; });
  return labs;
}

const LabRef* with_id(std::span<const LabRef> labs, std::string_view id) {
  const auto found = std::ranges::find(labs, lower_case(trimmed(id)),
                                       [](const LabRef& lab) { return lower_case(lab->id); });
  return found == labs.end() ? nullptr : &*found;
}

fs::path folder_of_installed_labs() {
  const fs::path settings = settings_folder();
  return settings.empty() ? settings : settings / "labs";
}

}  // namespace

const LabArgument& LabVariant::argument(std::string_view argument_name) const {
  std::vector<std::string_view> names;
  for (const LabArgument& each : arguments) {
    if (names.emplace_back(each.setting.name) == argument_name) return each;
  }
  return arguments[parse_choice(argument_name, names)];
}

std::string_view Lab::file(std::string_view name) const {
  const auto found = files.find(name);
  return found == files.end() ? std::string_view() : found->second;
}

const Lab& LabRef::operator*() const { return lab_ ? *lab_ : *first_lab().lab_; }

bool LabRef::operator==(const LabRef& other) const {
  if (is_trusted != other.is_trusted) return false;
  if (lab_ == other.lab_) return true;
  const Lab& own = **this;
  return &own == &*other || (own.is_built_in == other->is_built_in && own.id == other->id &&
                             own.files == other->files);
}

std::span<const LabRef> built_in_labs() {
  static const std::vector<LabRef> labs = read_built_in_labs();
  return labs;
}

InstalledLabs installed_labs() {
  std::error_code ignored;
  std::vector<fs::path> folders;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(folder_of_installed_labs(), ignored)) {
    if (is_lab_folder(entry.path())) folders.push_back(entry.path());
  }
  std::ranges::sort(folders);
  InstalledLabs installed;
  for (const fs::path& folder : folders) {
    try {
      Lab lab = read_lab_folder(folder);
      lab.id = path_text(folder.filename());
      lab.folder.clear();
      if (with_id(built_in_labs(), lab.id) != nullptr)
        throw InputError("{}: a built-in lab has this name; rename the folder", path_text(folder));
      installed.labs.emplace_back(std::move(lab), true);
    } catch (const InputError& error) {
      installed.problems.push_back(error.message());
    }
  }
  std::ranges::stable_sort(installed.labs, {}, [](const LabRef& lab) { return lab->order; });
  return installed;
}

LabRef find_lab(std::string_view name) {
  if (name == first_lab()->id) return first_lab();
  if (const LabRef* const lab = with_id(built_in_labs(), name)) return *lab;
  const InstalledLabs installed = installed_labs();
  if (const LabRef* const lab = with_id(installed.labs, name)) return *lab;
  const fs::path folder = path_from_utf8(std::string(trimmed(name)));
  if (!folder.empty() && file_exists(folder / "lab.toml")) return {read_lab_folder(folder), false};
  if (folder.has_parent_path()) throw InputError("the folder {} has no lab.toml", name);
  // An installed lab that was left out gives its error here.
  if (const fs::path own = folder_of_installed_labs() / folder; is_lab_folder(own))
    return {read_lab_folder(own), false};
  std::vector<std::string_view> ids;
  for (const LabRef& lab : built_in_labs()) ids.emplace_back(lab->id);
  for (const LabRef& lab : installed.labs) ids.emplace_back(lab->id);
  return built_in_labs()[parse_choice(name, ids)];
}

}  // namespace warpscope
