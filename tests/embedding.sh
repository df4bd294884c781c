#!/usr/bin/env bash
# Compiles and runs programs that were written on a released Rust API: embedding.sh FILE.rs...
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# The library as the tests link it. A plain build has other features, and would compile it again.
library=$(cargo test --manifest-path "$(dirname "$0")/../Cargo.toml" --no-run --message-format json |
    grep -o '[^"]*/libdamier-[0-9a-f]*\.rlib')
for program in "$@"; do
    rustc --edition 2024 -D warnings "$program" -o "$scratch/program" \
        --extern damier="$library" -L dependency="$(dirname "$library")"
    "$scratch/program"
done
