#!/bin/sh
# py-draughts referees games over Hub: py-draughts.sh BINARY [GAMES]
set -eu

binary=${1:?usage: py-draughts.sh BINARY [GAMES]}
here=$(cd "$(dirname "$0")" && pwd)
venv=$here/../../target/interop/py-draughts

if ! "$venv/bin/python" -c 'import draughts' 2>/dev/null; then
    python3 -m venv "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile py-draughts==1.10.1
fi

# A lost line stalls this client for ever.
exec timeout "${INTEROP_TIMEOUT:-300}" "$venv/bin/python" -B "$here/with_py_draughts.py" "$binary" "${2:-2}"
