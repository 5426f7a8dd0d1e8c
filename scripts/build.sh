# shellcheck shell=bash
# Configures and builds with one toolkit: cuda12, cuda13 or none.

default_toolkit() { if [[ $(uname -s) == Linux ]]; then echo cuda12; else echo none; fi; }

chosen_toolkit() {
  local toolkit=${WARPSCOPE_TOOLKIT:-$(default_toolkit)}
  case $toolkit in
    cuda12 | cuda13 | none) echo "$toolkit" ;;
    *) fail "WARPSCOPE_TOOLKIT is '$toolkit'; use cuda12, cuda13 or none" ;;
  esac
}

build_folder() { # TOOLKIT
  if [[ $1 == "$(default_toolkit)" ]]; then echo "${root:?}/build"; else echo "$root/build-$1"; fi
}

# Runs a command with the environment's tools, and with none of the caller's compiler settings.
# The cache's settings let the three toolkits' builds share objects.
with_tools() {
  env -u CC -u CXX -u CFLAGS -u CXXFLAGS -u CPPFLAGS -u LDFLAGS -u CPATH -u LIBRARY_PATH \
    -u CUDA_HOME -u CUDA_PATH -u CUDAHOSTCXX -u NVCC_PREPEND_FLAGS -u CMAKE_PREFIX_PATH \
    PATH="${environments:?}/base/bin:$PATH" CCACHE_DIR="$environments/ccache" \
    CCACHE_MAXSIZE=1G CCACHE_BASEDIR="${root:?}" \
    CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime "$@"
}

configure() { # TOOLKIT FOLDER [CMAKE_ARGS...]
  local folder=$2 base=$environments/base preset=cuda settings stamp
  # By its full name, CMake also finds the matching linker and archiver.
  local compiler=$base/bin/x86_64-conda-linux-gnu-g++
  ensure_environment base
  settings=(-DCMAKE_PREFIX_PATH="$base" -DCMAKE_CXX_COMPILER_LAUNCHER="$base/bin/ccache" "${@:3}")
  [[ $(uname -s) == Linux ]] && settings+=(-DCMAKE_CXX_COMPILER="$compiler")
  if [[ $1 == none ]]; then
    preset=no-cuda
  else
    ensure_environment "$1"
    settings+=(-DCMAKE_CUDA_COMPILER="$environments/$1/bin/nvcc"
      -DCMAKE_LIBRARY_PATH="$environments/$1/lib"
      -DCMAKE_CUDA_HOST_COMPILER="$compiler" -DCMAKE_CUDA_COMPILER_LAUNCHER="$base/bin/ccache")
  fi
  stamp="${settings[*]} ${CUDAARCHS:-} $(cat "$root/environment.yml")"
  [[ $(cat "$folder/.stamp" 2>/dev/null) == "$stamp" ]] && return
  say "configuring ${folder##*/}/"
  with_tools cmake --fresh --log-level=WARNING -S "$root" --preset "$preset" -B "$folder" \
    "${settings[@]}" >&2 || fail "CMake could not configure ${folder##*/}/"
  echo "$stamp" >"$folder/.stamp"
}

run_ninja() { # FOLDER TARGET
  # Ninja overcommits by two jobs, which only slows a small machine down.
  with_tools ninja -C "$1" -j "$(usable_cores)" "$2" </dev/null |
    awk '!/^ninja: (Entering|no work)|Re-checking globbed/ { print; fflush() }' >&2
}

build() { # TOOLKIT TARGET
  configure "$1" "$(build_folder "$1")"
  with_progress building run_ninja "$(build_folder "$1")" "$2" || fail "the build failed"
}
