#!/bin/sh
# pydraughts referees games over Hub and DXP: pydraughts.sh BINARY [--games N] [CHECK...]
# Version 0.5.7 is the one that lidraughts-bot pins. It numbers 8x8 moves in its own way.
set -eu

binary=${1:?usage: pydraughts.sh BINARY [--games N] [CHECK...]}
shift
here=$(cd "$(dirname "$0")" && pwd)

for version in 0.6.7 0.5.7; do
    venv=$here/../../target/interop/pydraughts-$version
    if ! "$venv/bin/python" -c 'import draughts' 2>/dev/null; then
        python3 -m venv "$venv"
        "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
            "pydraughts==$version"
    fi
    timeout "${INTEROP_TIMEOUT:-300}" "$venv/bin/python" -B "$here/with_pydraughts.py" "$binary" "$@"
done
