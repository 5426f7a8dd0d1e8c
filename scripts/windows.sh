# shellcheck shell=bash
# Cross-builds for Windows, and makes its package.
source "${root:?}/scripts/licences.sh"
source "$root/scripts/windows_libraries.sh"

windows_build=$root/build-windows

build_for_windows() { # TARGET...
  local base=${environments:?}/base settings stamp
  ensure_windows_libraries
  ensure_environment cuda12
  # Device code is the same for every system, so the Linux nvcc makes it.
  settings=(-DCMAKE_FIND_ROOT_PATH="$windows_libraries" -DWARPSCOPE_FONT_DIR="$base/fonts"
    -DWARPSCOPE_QUICK_BUILD="${quick_build:-OFF}"
    -DCMAKE_{CXX,CUDA}_COMPILER_LAUNCHER="$base/bin/ccache"
    -DCMAKE_CUDA_COMPILER="$environments/cuda12/bin/nvcc"
    -DCMAKE_CUDA_HOST_COMPILER="$base/bin/x86_64-conda-linux-gnu-g++")
  stamp="${settings[*]} ${CUDAARCHS:-} $(cat "$windows_libraries/.stamp")"
  if [[ $(cat "$windows_build/.stamp" 2>/dev/null) != "$stamp" ]]; then
    say "configuring ${windows_build##*/}/"
    with_windows_tools cmake --fresh --log-level=WARNING -S "$root" --preset windows "${settings[@]}" >&2 ||
      fail "CMake could not configure ${windows_build##*/}/"
    echo "$stamp" >"$windows_build/.stamp"
  fi
  with_progress building with_windows_tools ninja -C "$windows_build" -j "$(usable_cores)" "$@" >&2 ||
    fail "the build failed"
}

# Each library's version is in the name of its source archive.
add_windows_licence() { # TREE NAME LICENCE HOME_PAGE FILE...
  local version
  version=$(awk -v name="$2" '$1 == name { print $3 }' "$windows_recipes/sources.txt" |
    grep -oE '[0-9]+(\.[0-9]+)+' | tail -n 1)
  (cd "$windows_sources/$2" && add_licence "$1" "$2" "$version" "${@:3}")
}

copy_windows_licences() { # TREE
  local record bundled=$windows_sources/imgui/external/hello_imgui/hello_imgui/external
  add_windows_licence "$1" cairo 'LGPL-2.1 or MPL-1.1' https://cairographics.org COPYING{,-LGPL-2.1,-MPL-1.1}
  add_windows_licence "$1" freetype FTL https://freetype.org docs/FTL.TXT
  add_windows_licence "$1" giflib MIT https://giflib.sourceforge.net COPYING
  add_windows_licence "$1" glfw Zlib https://www.glfw.org LICENSE.md
  add_windows_licence "$1" highway Apache-2.0 https://github.com/google/highway LICENSE
  add_windows_licence "$1" imgui MIT https://github.com/ocornut/imgui "$bundled/imgui/LICENSE.txt"
  add_windows_licence "$1" libpng libpng-2.0 http://www.libpng.org LICENSE
  add_windows_licence "$1" nvrtc 'NVIDIA CUDA Toolkit EULA' '' "$windows_sources"/nvrtc/*.dist-info/licenses/*
  add_windows_licence "$1" pixman MIT https://pixman.org COPYING
  add_windows_licence "$1" reproc MIT https://github.com/DaanDeMeyer/reproc LICENSE
  add_windows_licence "$1" sdl Zlib https://libsdl.org LICENSE.txt
  add_windows_licence "$1" zlib Zlib https://zlib.net LICENSE
  add_licence "$1" miniz 3.0.2 MIT https://github.com/richgel999/miniz "$windows_sources/miniz/third-party/miniz/LICENSE"
  conda_records cli11 fmt font-ttf-{noto-cjk,opensans,source-code-pro} glad nlohmann_json toml11 utfcpp \
    mingw-w64-ucrt-x86_64-crt-git |
    while read -r record; do add_conda_licence "$1" "$record"; done
  add_cub_licence "$1" "$1/nvrtc/include/cub"
  add_licence "$1" libstdcxx "$(with_windows_tools x86_64-w64-mingw32-g++ -dumpversion)" \
    'GPL-3.0 WITH GCC-exception-3.1' https://gcc.gnu.org
  add_gcc_licence "$1"
}

copy_windows_nvrtc() { # FOLDER
  mkdir -p "$1"
  cp "$windows_sources"/nvrtc/nvidia/cuda_nvrtc/bin/nvrtc{64_120_0,-builtins64_*}.dll "$1"
}

package_windows_build() { # ARCHIVE_FOLDER
  local name stage=$1/.stage
  name=warpscope-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$windows_build/CMakeCache.txt")-windows-x86_64
  rm -rf "$stage"
  with_windows_tools cmake --install "$windows_build" --prefix "$stage/$name" --strip >/dev/null
  copy_windows_nvrtc "$stage/$name/nvrtc"
  copy_windows_licences "$stage/$name"
  say "compressing $name.zip"
  (cd "$stage" && with_tools cmake -E tar cf archive --format=zip "$name")
  mv "$stage/archive" "$1/$name.zip"
  rm -rf "$stage"
  echo "$1/$name.zip"
}

