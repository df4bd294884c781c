#!/bin/sh
# Chromium opens the page of `damier analyse`, and uses it: page.sh BINARY
# It takes the browser from CHROMIUM, or else from the path.
set -eu

binary=${1:?usage: page.sh BINARY}
here=$(cd "$(dirname "$0")" && pwd)
venv=$here/../../target/interop/playwright

if ! "$venv/bin/python" -c 'import playwright' 2>/dev/null; then
    python3 -m venv "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check playwright
fi
CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v chromium-browser)} || {
    echo "page.sh: install chromium, or set CHROMIUM" >&2
    exit 1
}
export CHROMIUM
exec timeout "${INTEROP_TIMEOUT:-300}" "$venv/bin/python" -B "$here/page.py" "$binary"
