#!/usr/bin/env bash
# Compiles and runs programs that were written on a released Rust API: embedding.sh FILE.rs...
set -euo pipefail
manifest="$(dirname "$0")/../Cargo.toml"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

folder() {
    cargo metadata --manifest-path "$manifest" --no-deps --format-version 1 | python3 -c \
        "import json, sys; known = json.load(sys.stdin); print(known.get('$1', known['target_directory']))"
}

cargo build --manifest-path "$manifest" --lib
for program in "$@"; do
    rustc --edition 2024 -D warnings "$program" -o "$scratch/program" \
        --extern damier="$(folder target_directory)/debug/libdamier.rlib" \
        -L dependency="$(folder build_directory)/debug/deps"
    "$scratch/program"
done
