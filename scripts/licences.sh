# shellcheck shell=bash
# Collects the licences of what a package holds. third_party/NOTICES.md describes the result.

licence_folder() { echo "$1/share/doc/warpscope/licences"; } # TREE

# Lists a project in INDEX.txt, and copies its licence files into a folder of its name.
add_licence() { # TREE NAME VERSION LICENCE HOME_PAGE [FILE...]
  local folder
  folder=$(licence_folder "$1")
  mkdir -p "$folder"
  printf '%s %s: %s%s\n' "$2" "$3" "$4" "${5:+, from $5}" >>"$folder/INDEX.txt"
  (($# > 5)) || return 0
  mkdir -p "$folder/$2"
  cp -RL "${@:6}" "$folder/$2"
}

json_text() { sed -n "s/^ *\"$1\": \"\(.*\)\",\{0,1\}$/\1/p" "$2" | head -n 1; } # KEY FILE

# conda's record of each of these packages, from the first environment that has it.
conda_records() { # NAME...
  local name
  for name; do
    compgen -G "${environments:?}/*/conda-meta/$name-[0-9]*.json" | sort | sed -n 1p ||
      fail "no environment holds $name, whose licence the package needs"
  done
}

# A record says where conda unpacked the package, with its licence. The GPL and the LGPL also ask
# for the changes that were made to the source.
add_conda_licence() { # TREE RECORD
  local name from licence file files=()
  name=$(basename "$2" .json)
  from=$(json_text extracted_package_dir "$2")/info
  licence=$(json_text license "$2")
  [[ -d $from ]] ||
    fail "the package cache no longer holds $name, with its licence; delete .env and try again"
  if [[ -d $from/licenses ]]; then files+=("$from"/licenses/*); fi
  if [[ $licence == *GPL* && -d $from/recipe ]]; then
    while read -r file; do files+=("$file"); done < <(find "$from/recipe" -name '*.patch')
  fi
  add_licence "$1" "${name%-*-*}" "$(json_text version "$2")" "$licence" \
    "$(json_text home "$from/about.json")" "${files[@]}"
}

# GCC's packages hold only their exception to the GPL. The linker's package has the GPL itself.
add_gcc_licence() { # TREE
  local folder
  folder=$(licence_folder "$1")/libstdcxx
  mkdir -p "$folder"
  cp -RL "$environments/base/share/licenses/libstdc++/." \
    "$(json_text extracted_package_dir "$(conda_records ld_impl_linux-64)")/info/licenses/COPYING3" "$folder"
}

# CUB's package has no licence file of CUB's own. The text is the first comment of its headers.
add_cub_licence() { # TREE FOLDER_OF_CUB
  local version
  version=$(awk '$1 == "#define" && $2 == "CUB_VERSION" {
    printf "%d.%d.%d", $3 / 100000, $3 / 100 % 1000, $3 % 100 }' "$2/version.cuh")
  add_licence "$1" cub "$version" BSD-3-Clause https://github.com/NVIDIA/cccl
  mkdir -p "$(licence_folder "$1")/cub"
  sed '/\*\/$/q' "$2/device/device_reduce.cuh" >"$(licence_folder "$1")/cub/LICENSE"
}
