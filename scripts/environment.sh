# shellcheck shell=bash
# Creates conda-forge environments under .env/. Written for bash 3.2, which macOS ships.

environments=${root:?}/.env

say() { printf 'run: %s\n' "$*" >&2; }
fail() { say "$@"; exit 1; }

# The least of the affinity mask, a container's quota and Slurm's allocation, as in the program.
usable_cores() {
  local cores limit quota='' period=''
  # nproc would obey these two, which clusters set for other programs. macOS has no nproc.
  cores=$(env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
  { read -r quota period </sys/fs/cgroup/cpu.max; } 2>/dev/null || true
  if [[ $quota == [1-9]* ]]; then quota=$(((quota + period - 1) / period)); fi
  for limit in "$quota" "${SLURM_CPUS_PER_TASK:-}" "${SLURM_CPUS_ON_NODE:-}"; do
    if [[ $limit =~ ^[1-9][0-9]*$ ]] && ((limit < cores)); then cores=$limit; fi
  done
  echo "$cores"
}

# Two runs at once would install and build over each other. macOS has no flock, and goes without.
one_at_a_time() { # COMMAND...
  mkdir -p "$environments"
  (
    if command -v flock >/dev/null && ! flock --nonblock 9; then
      say "waiting for another run to finish its set-up"
      flock 9 || true
    fi
    "$@"
  ) 9>"$environments/lock"
}

# A download or a large file can take a minute, and silence for that long looks like a hang.
with_progress() { # ACTIVITY COMMAND...
  local ticker status=0
  (
    SECONDS=0
    while sleep 10 >/dev/null 2>&1 && kill -0 $$ 2>/dev/null; do
      say "$(printf '%s, %d:%02d so far' "$1" $((SECONDS / 60)) $((SECONDS % 60)))"
    done
  ) >/dev/null 9>&- &
  ticker=$!
  "${@:2}" || status=$?
  kill "$ticker" 2>/dev/null || true
  wait "$ticker" 2>/dev/null || true
  return "$status"
}

conda_platform() {
  case $(uname -sm) in
    'Linux x86_64') echo linux-64 ;;
    'Darwin arm64') echo osx-arm64 ;;
    'Darwin x86_64') echo osx-64 ;;
    *) fail "no ready environment for $(uname -sm); see 'Plain CMake' in docs/building.md" ;;
  esac
}

micromamba_release=2.3.3-0
micromamba_checksum() {
  case $1 in
    linux-64) echo 9496f94a8b78c536573c93d946ec9bba74bd9ff79ee55aaa4b546e30db8f511b ;;
    osx-arm64) echo aa23d0e01d6f492f43aa86720c0f4c8db91978b81f8af46a852f6c4fcf6737d5 ;;
    osx-64) echo d61b4b752be3464e7162688f568327888cd826c5ec14462e44f42816660e77fd ;;
  esac
}

sha256_of() {
  if command -v sha256sum >/dev/null; then sha256sum <"$1"; else shasum -a 256 <"$1"; fi |
    cut -d' ' -f1
}

download() { # URL FILE
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --connect-timeout 20 --output "$2" "$1"
  else
    wget --quiet --timeout=20 --output-document="$2" "$1"
  fi
}

# The two variables serve a site that keeps its own mirror.
fetch_micromamba() { # FILE
  local platform url expected actual partial=$1.partial
  platform=$(conda_platform) || exit
  url=https://github.com/mamba-org/micromamba-releases/releases/download/$micromamba_release
  url=${WARPSCOPE_MICROMAMBA_URL:-$url/micromamba-$platform}
  expected=${WARPSCOPE_MICROMAMBA_SHA256:-$(micromamba_checksum "$platform")}
  say "fetching micromamba from $url"
  mkdir -p "$(dirname "$1")"
  if ! download "$url" "$partial"; then
    rm -f "$partial"
    fail "could not fetch $url; check the network, or install micromamba, mamba or conda"
  fi
  actual=$(sha256_of "$partial")
  if [[ $actual != "$expected" ]]; then
    rm -f "$partial"
    fail "the download has checksum $actual, not $expected, so it was discarded; try again"
  fi
  chmod +x "$partial"
  mv "$partial" "$1"
}

package_manager() {
  local candidate own=$environments/micromamba
  for candidate in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}"; do
    if [[ -n $candidate ]] && command -v "$candidate"; then return; fi
  done
  [[ -x $own ]] || fetch_micromamba "$own"
  echo "$own"
}

# Prints the packages of environment.yml that carry one of the tags; "all" stands for no tag.
packages_tagged() {
  awk -v tags=" $* " '
    /^dependencies:/ { listing = 1 }
    listing && $1 == "-" {
      tag = $4 ~ /^\[.*\]$/ ? substr($4, 2, length($4) - 2) : "all"
      if (index(tags, " " tag " ")) print $2
    }' "$root/environment.yml"
}

packages_of() { # ENVIRONMENT
  case $1 in
    base) if [[ $(uname -s) == Linux ]]; then packages_tagged all linux; else packages_tagged all; fi ;;
    cuda12) packages_tagged cuda ;;
    cuda13) packages_tagged cuda | sed 's/^cuda-version=.*/cuda-version=13.0/' ;;
    lint | windows) packages_tagged "$1" ;;
    fuzz) echo clangxx=22.1 compiler-rt=22.1 ;;
    mesa) echo mesalib=26 ;;
  esac
}

# The stamp is written last, so an interrupted install starts over. It holds the folder too,
# because an environment stops working when the checkout moves.
ensure_environment() { # ENVIRONMENT
  local prefix=$environments/$1 packages manager
  packages=$(packages_of "$1")
  [[ $(cat "$prefix/.stamp" 2>/dev/null) == "$prefix $packages" ]] && return
  conda_platform >/dev/null
  manager=$(package_manager) || exit
  say "installing the '$1' packages into .env/$1 with ${manager##*/} (only once)"
  rm -rf "$prefix"
  (
    [[ $manager == "$environments"/* ]] && export MAMBA_ROOT_PREFIX=$environments/mamba
    # shellcheck disable=SC2086 # one word per package
    with_progress installing "$manager" create --yes --quiet --prefix "$prefix" \
      --override-channels --channel conda-forge $packages >&2 </dev/null
  ) || fail "could not install the '$1' packages; check the network and the free disk space"
  echo "$prefix $packages" >"$prefix/.stamp"
}
