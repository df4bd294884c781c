#!/usr/bin/env bash
# Builds the site, the single HTML file and the engine's package into dist/ beside this script.
# With --serve [PORT] it then serves the site on this computer alone. It needs Rust and Node 20.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cd "$here/../../.."
. .ci/cross.sh

need_wasm
# Every visitor downloads the module, and one unit of code makes it the smallest.
CARGO_PROFILE_RELEASE_CODEGEN_UNITS=1 CARGO_PROFILE_RELEASE_LTO=fat \
    "${CARGO:-cargo}" build --locked --release --target "$WASM" --package damier-web

# The program must have the version of the crate.
version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' "$here/Cargo.toml")
tools=$cache/wasm-bindgen-$version
[ -x "$tools/bin/wasm-bindgen" ] || env -u CARGO_TARGET_DIR \
    cargo install wasm-bindgen-cli --version "$version" --locked --no-default-features --bin wasm-bindgen --debug --root "$tools"
"$tools/bin/wasm-bindgen" --target web --omit-default-module-path --remove-name-section --remove-producers-section \
    --out-dir "$here/generated" --out-name damier "${CARGO_TARGET_DIR:-target}/$WASM/release/damier_web.wasm"
crate_notices "$WASM" damier-web >"$here/generated/LICENSE-THIRD-PARTY"

cd "$here"
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
node tools/bundle.js
if [ "${1:-}" = --serve ]; then
    exec node tools/serve.js "${2:-8000}"
fi
