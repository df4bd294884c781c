#!/bin/sh
# Fuzzes with libFuzzer on stable Rust, which needs a C++ compiler and has no sanitizer.
#   run.sh native|hub|gomocup|dxp|fen|pdn|openings [SECONDS [LIBFUZZER_FLAG...]]
# The corpus and any failing input are kept under target/fuzz/.
set -eu

target=${1:?usage: run.sh native|hub|gomocup|dxp|fen|pdn|openings [SECONDS [LIBFUZZER_FLAG...]]}
seconds=${2:-600}
shift $(($# < 2 ? $# : 2))
here=$(cd "$(dirname "$0")" && pwd)
out=$here/../../target/fuzz
host=$(rustc -vV | sed -n 's/^host: //p')

# Naming the target keeps these flags away from build scripts. Comparisons are not traced: that
# halves the speed, and in text the dictionary does its job.
coverage="-Cllvm-args=-sanitizer-coverage"
cp "$here/../../Cargo.lock" "$here/Cargo.lock"
RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module $coverage-level=4 $coverage-inline-8bit-counters \
$coverage-pc-table" \
    cargo build --examples --manifest-path "$here/Cargo.toml" --target "$host" --target-dir "$out"

mkdir -p "$out/corpus/$target"
FUZZ_TARGET=$target exec "$out/$host/debug/examples/damier-fuzz" -max_total_time="$seconds" \
    -max_len=1024 -entropic=0 -timeout=60 -print_final_stats=1 -artifact_prefix="$out/$target-" \
    -dict="$here/words.dict" "$@" "$out/corpus/$target" "$here/seeds/$target"
