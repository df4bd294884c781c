#!/bin/sh
# Measures the rock-paper-scissors player over the protocol: rps.sh BINARY [MEASURE [OPTION...]]
# With no measure, it plays one sweep of open-spiel's RoShamBo bots against a loose floor.
set -eu

binary=${1:?usage: rps.sh BINARY [sweep|duel|exploit|humans|cost] [--help]}
shift
here=$(cd "$(dirname "$0")" && pwd)
venv=$here/../../target/interop/rps

if ! "$venv/bin/python" -c 'import pyspiel' 2>/dev/null; then
    python3 -m venv "$venv"
    # The bots are in the compiled module, which needs none of the package's dependencies.
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps --no-compile \
        open-spiel==2.0.2
fi

[ $# -gt 0 ] || set -- sweep --episodes 1 --floor 310
exec "$venv/bin/python" -B "$here/rps.py" "$binary" "$@"
