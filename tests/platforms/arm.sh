#!/usr/bin/env bash
# Runs the ARM Linux program under qemu, and checks that the macOS one compiles: arm.sh LINUX_BINARY
set -euo pipefail
native=$(realpath "${1:?usage: arm.sh LINUX_BINARY}")
cd "$(dirname "$0")/../.."
. .ci/cross.sh
need_target $ARM
need_target $MACOS
need_qemu

cargo clippy --locked --target $MACOS -- -D warnings
# The full screen holds nothing that depends on the processor.
cargo build --locked --target $ARM --no-default-features --features cli
damier=(qemu-aarch64 "target/$ARM/debug/damier")

tail -n +2 tests/perft/counts.tsv | while IFS=$'\t' read -r game fen depth leaves; do
    counted=$("${damier[@]}" perft --game "$game" --fen "$fen" --depth "$depth")
    if [ "${counted%% *}" != "$leaves" ]; then
        echo "perft $depth of $game $fen is $leaves, not $counted" >&2
        exit 1
    fi
done
same_signature "$native" "${damier[@]}"
