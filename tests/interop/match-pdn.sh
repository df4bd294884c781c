#!/bin/sh
# pydraughts reads back the PDN of a match, and replays its games: match-pdn.sh BINARY
set -eu

binary=${1:?usage: match-pdn.sh BINARY}
here=$(cd "$(dirname "$0")" && pwd)
venv=$here/../../target/interop/pydraughts-0.6.7

if ! "$venv/bin/python" -c 'import draughts' 2>/dev/null; then
    python3 -m venv "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check pydraughts==0.6.7
fi
exec "$venv/bin/python" -B "$here/match_pdn.py" "$binary"
