#!/usr/bin/env bash
# Builds Damier for the browser, and uses it in Chromium and Firefox: web.sh LINUX_BINARY
# With --bench after the binary, which must then be a release build, it measures instead.
set -euo pipefail
DAMIER=$(realpath "${1:?usage: web.sh LINUX_BINARY [--bench]}")
export DAMIER
cd "$(dirname "$0")/../.."
. .ci/cross.sh

need_packages chromium firefox-esr
# This also shows that the library builds for wasm32 without its default features.
bash src/bindings/web/build.sh
if [ "${2:-}" = --bench ]; then
    exec node src/bindings/web/tests/bench.js
fi

need_wasm
"${CARGO:-cargo}" clippy --locked --no-deps --target "$WASM" --package damier-web -- -D warnings
cd src/bindings/web
npm run --silent lint
npm run --silent types
npm test --silent
