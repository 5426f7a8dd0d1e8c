# shellcheck shell=bash
# ./run package [windows]
source "${root:?}/scripts/licences.sh"

# Packages that are compiled into the program, or that hold the licence of another's library.
built_in_packages='cli11 cuda-nvrtc font-ttf-noto-cjk font-ttf-opensans font-ttf-source-code-pro
  freetype glad libhwy nlohmann_json toml11 utfcpp'

# conda records which package owns each file.
records_of_libraries() { # TREE
  find "$1/lib/warpscope" -maxdepth 1 -type f -printf '/%f"\n' |
    grep -lFf - "${environments:?}"/base/conda-meta/*.json
}

copy_licences() { # TREE
  local record records
  # shellcheck disable=SC2086 # one word per package
  records=$(conda_records $built_in_packages && records_of_libraries "$1")
  while read -r record; do add_conda_licence "$1" "$record"; done < <(sort -u <<<"$records")
  add_cub_licence "$1" "$1/lib/warpscope/nvrtc/include/cub"
  add_gcc_licence "$1"
}

package_build() { # BUILD_FOLDER
  local name tree stage=$root/dist/.stage
  name=$("$1/warpscope" --version | tr ' ' -)-linux-x86_64
  tree=$stage/$name
  rm -rf "$stage"
  with_tools cmake --install "$1" --prefix "$tree" --strip >/dev/null
  # The C++ library comes with 20 MB of debugging information. NVIDIA's files stay as they are.
  find "$tree/lib/warpscope" -maxdepth 1 -type f \
    -exec "$environments/base/bin/x86_64-conda-linux-gnu-strip" -g {} +
  copy_licences "$tree"
  say "compressing $name.tar.xz"
  XZ_OPT="-T$(usable_cores) -4" tar -C "$stage" --owner=0 --group=0 -cJf "$stage/archive" "$name"
  mv "$stage/archive" "$root/dist/$name.tar.xz"
  rm -rf "$stage"
  echo "$root/dist/$name.tar.xz"
}

run_package() {
  [[ $(uname -s) == Linux ]] || fail "packages are made on Linux; here, use cmake --install"
  # Whatever the caller has chosen, a package holds code for every family.
  export CUDAARCHS=''
  case ${1:-linux} in
    linux)
      one_at_a_time build cuda12 warpscope
      package_build "$(build_folder cuda12)"
      ;;
    windows)
      source "$root/scripts/windows.sh"
      one_at_a_time build_for_windows warpscope warpscope_launcher
      package_windows_build "$root/dist"
      ;;
    *) fail "there is no package for '$1'; choose linux or windows" ;;
  esac
}
