# shellcheck shell=bash
# Builds the libraries of third_party/windows/sources.txt for Windows, into .env/windows-libraries.

windows_recipes=${root:?}/third_party/windows
windows_libraries=${environments:?}/windows-libraries
windows_sources=$environments/windows-sources

with_windows_tools() {
  with_tools env PATH="$environments/base/bin:$environments/windows/bin:$PATH" "$@"
}

debian_mirror() {
  local mirror=${WARPSCOPE_DEBIAN_MIRROR:-}
  [[ -n $mirror ]] ||
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI) $(COMPONENT)' 2>/dev/null |
      awk '$1 ~ /\/debian\/$/ && $2 == "main" && !seen++ { print $1 }')
  [[ -n $mirror ]] ||
    fail "apt knows no Debian mirror here; set WARPSCOPE_DEBIAN_MIRROR to the address of one, which ends in /debian"
  echo "${mirror%/}"
}

fetch_source() { # REGISTRY LOCATION SHA256 FOLDER
  local mirror form=(--no-binary "${2%==*}")
  if [[ $1 == debian ]]; then
    mirror=$(debian_mirror) || exit
    download "$mirror/pool/main/$2" "$4/${2##*/}"
  else
    [[ $1 == pypi ]] || form=(--only-binary :all: --platform win_amd64)
    # pip runs a source archive's build script, so it has to check the archive before that.
    with_windows_tools python -m pip download --quiet --no-deps --no-cache-dir "${form[@]}" \
      --dest "$4" --requirement <(echo "$2 --hash=sha256:$3") >&2
  fi
}

unpack_source() { # NAME REGISTRY LOCATION SHA256
  local archive downloads=$environments/downloads/$4 folder=$windows_sources/$1
  mkdir -p "$downloads" "$folder"
  archive=$(find "$downloads" -type f)
  if [[ -z $archive ]]; then
    fetch_source "${@:2}" "$downloads" || { rm -rf "$downloads"; fail "could not fetch $3; check the network"; }
    archive=$(find "$downloads" -type f)
  fi
  if [[ $(sha256_of "$archive") != "$4" ]]; then
    rm -rf "$downloads"
    fail "the download of $3 has the wrong checksum, so it was discarded; try again"
  fi
  if [[ $2 == wheel ]]; then
    with_windows_tools python -m zipfile --extract "$archive" "$folder"
  else
    tar -xf "$archive" -C "$folder" --strip-components=1 --no-same-owner --exclude='*/test/reference/*'
  fi
}

cmake_library() { # [target=TARGET] SOURCE_FOLDER CMAKE_ARGS...
  local folder=$windows_sources/build/${1##*/}
  with_windows_tools cmake -G Ninja -S "$1" -B "$folder" --toolchain "$windows_recipes/toolchain.cmake" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O1 -DNDEBUG' -DBUILD_SHARED_LIBS=OFF \
    -DCMAKE_POLICY_VERSION_MINIMUM=3.10 -DCMAKE_{INSTALL_PREFIX,FIND_ROOT_PATH}="$windows_libraries" "${@:2}"
  with_windows_tools ninja -C "$folder" "${target:-all}"
  with_windows_tools cmake --install "$folder"
}

meson_library() { # NAME MESON_ARGS...
  local folder=$windows_sources/build/$1
  with_windows_tools env PKG_CONFIG_LIBDIR="$windows_libraries/lib/pkgconfig:$windows_libraries/share/pkgconfig" \
    meson setup "$folder" "$windows_sources/$1" --cross-file "$windows_recipes/meson-cross.ini" \
    --prefix "$windows_libraries" --libdir lib --default-library static --optimization 1 \
    -Ddebug=false --auto-features disabled --wrap-mode nodownload "${@:2}"
  with_windows_tools ninja -C "$folder" install
}

build_drawing_libraries() {
  local from=$windows_sources 
  # Debian's source lacks a file that only zlib's DLL needs.
  target=zlibstatic cmake_library "$from/zlib" -DSKIP_INSTALL_LIBRARIES=ON -DZLIB_BUILD_EXAMPLES=OFF
  install -D "$from/build/zlib/libzlibstatic.a" "$windows_libraries/lib/libz.a"
  cmake_library "$from/libpng" -DPNG_{SHARED,TESTS,TOOLS}=OFF
  cmake_library "$from/freetype" -DFT_DISABLE_{ZLIB,BZIP2,PNG,HARFBUZZ,BROTLI}=ON
  meson_library pixman -Dsse2=enabled
  meson_library cairo -D{freetype,png,zlib}=enabled
}

build_other_libraries() {
  local from=$windows_sources
  # Only its file dialog and a few functions are used, but this version cannot link without joysticks.
  cmake_library "$from/sdl" -DSDL_{SHARED,TEST_LIBRARY,AUDIO,VIDEO,HAPTIC,HIDAPI_JOYSTICK,DIRECTX,POWER,SENSOR}=OFF
  cmake_library "$from/glfw" -DGLFW_BUILD_{DOCS,EXAMPLES,TESTS}=OFF
  cmake_library "$from/highway" -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
  # This release passes two options in the wrong order, so that `nonblocking` is refused.
  sed -i -e 's/^    options.nonblocking,$/    fork,/;t' -e 's/^    fork$/    options.nonblocking/' \
    "$from/reproc/reproc++/src/reproc.cpp"
  cmake_library "$from/reproc" -DREPROC++=ON -DREPROC_MULTITHREADED=OFF
  cmake_library "$from/googletest" -DBUILD_GMOCK=OFF -Dgtest_disable_pthreads=ON
  cmake_library "$windows_recipes" -DSOURCES="$from"
  # These are only headers, and are the same for every system.
  (cd "$environments/base" && cp -RL --parents include/{CLI,fmt,nlohmann,toml11,toml.hpp,utf8,utf8.h} \
    share/cmake/{CLI11,nlohmann_json} lib/cmake/toml11 "$windows_libraries")
}

build_windows_libraries() {
  local name rest log=$windows_sources/log jobs=() job status=0
  rm -rf "$windows_libraries" "$windows_sources"
  while read -r name rest; do
    # shellcheck disable=SC2086 # three words
    [[ $name == '#'* ]] || unpack_source "$name" $rest </dev/null || exit
  done <"$windows_recipes/sources.txt"
  # Configuring a library keeps only one core busy.
  for job in build_drawing_libraries build_other_libraries; do
    bash -ec "$(declare -f; declare -p root environments "${!windows_@}"); $job" &>>"$log" &
    jobs+=($!)
  done
  for job in "${jobs[@]}"; do wait "$job" || status=1; done
  [[ $status == 0 ]] || fail "a library for Windows did not build; see $log"
}

ensure_windows_libraries() {
  local stamp
  ensure_environment base
  ensure_environment windows
  stamp=$(cat "$windows_recipes"/* "${BASH_SOURCE[0]}" "$environments"/{base,windows}/.stamp | cksum)
  [[ $(cat "$windows_libraries/.stamp" 2>/dev/null) == "$stamp" ]] && return
  say "building the libraries for Windows (only once)"
  with_progress "building libraries" build_windows_libraries || exit
  echo "$stamp" >"$windows_libraries/.stamp"
}
