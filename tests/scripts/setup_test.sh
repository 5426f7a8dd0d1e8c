#!/usr/bin/env bash
# The set-up scripts, in a scratch checkout, against a local server and a stand-in for micromamba.
set -euo pipefail
source_root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'kill "${server:-}" 2>/dev/null; rm -rf "$scratch"' EXIT
die() { echo "FAILED: $*" >&2; exit 1; }

mkdir -p "$scratch"/{site,bin,"a checkout"}
checkout="$scratch/a checkout"
cp "$source_root/environment.yml" "$checkout"
cat >"$scratch/site/micromamba" <<STAND_IN
#!/bin/sh
echo "\${0##*/} \$*" >>"$scratch/calls"
mkdir -p "\$5"
STAND_IN
checksum=$(sha256sum <"$scratch/site/micromamba" | cut -d' ' -f1)
python3 -u -m http.server 0 --bind 127.0.0.1 --directory "$scratch/site" >"$scratch/log" 2>&1 &
server=$!
for _ in {1..100}; do grep -q port "$scratch/log" && break; sleep 0.1; done
site=http://127.0.0.1:$(sed -n 's/.* port \([0-9]*\) .*/\1/p' "$scratch/log")

# A PATH with no package manager on it.
for tool in awk bash cat chmod curl cut dirname mkdir mv rm sed sha256sum sleep uname; do
  ln -s "$(command -v $tool)" "$scratch/bin"
done
install() { # ENVIRONMENT FILE_ON_SERVER CHECKSUM
  # shellcheck disable=SC2016 # the inner shell expands them
  env -i PATH="$scratch/bin" root="$checkout" WARPSCOPE_MICROMAMBA_URL="$site/$2" \
    WARPSCOPE_MICROMAMBA_SHA256="$3" \
    bash -euo pipefail -c 'source "$0"; ensure_environment "$1"' \
    "$source_root/scripts/environment.sh" "$1" 2>"$scratch/errors"
}

install base micromamba "" && die "a download that is not the pinned release was accepted"
grep -q 'checksum' "$scratch/errors" || die "no word of the checksum: $(cat "$scratch/errors")"
install base missing "$checksum" && die "a missing download was accepted"
[[ -z $(ls "$checkout/.env") && ! -e $scratch/calls ]] || die "a bad download was kept or run"

install base micromamba "$checksum" || die "$(cat "$scratch/errors")"
grep -q '^micromamba create .*imgui=1.92.3' "$scratch/calls" || die "the packages were not asked for"
grep -q 'cuda\|clang' "$scratch/calls" && die "the base environment holds a toolkit"
install base missing "$checksum" || die "a second run fetched again"
[[ $(wc -l <"$scratch/calls") == 1 ]] || die "a second run installed again"

cp "$checkout/.env/micromamba" "$scratch/bin/conda"
install cuda13 missing "$checksum" || die "$(cat "$scratch/errors")"
grep -q '^conda create .*cuda-version=13' "$scratch/calls" || die "the user's conda was not used"

cores_with() { env "$@" bash -c 'root=$0; source "$0/scripts/environment.sh"; usable_cores' "$source_root"; }
[[ $(cores_with SLURM_CPUS_ON_NODE=1) == 1 ]] || die "a build ignores Slurm's allocation"
[[ $(cores_with OMP_NUM_THREADS=9999) == "$(cores_with)" ]] || die "a build obeys OMP_NUM_THREADS"
echo "the set-up works"
