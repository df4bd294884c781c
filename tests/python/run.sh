#!/usr/bin/env bash
# Builds the wheel, installs it in a fresh environment outside the checkout, and checks its types and its tests there.
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

python3 -m venv "$scratch/env"
export PATH=$scratch/env/bin:$PATH
pip install --quiet maturin mypy pytest
# By way of the source distribution, so that a file which it lacks is missed here.
maturin build --sdist --profile "${PROFILE:-dev}" --target-dir "${CARGO_TARGET_DIR:-$root/target}" --out "$scratch"
pip install --quiet "$(echo "$scratch"/damier-*.whl)[rl]"

cd "$scratch"
mypy --config-file "$root/pyproject.toml" "$root/src/bindings/python/damier"
python -m mypy.stubtest --mypy-config-file "$root/pyproject.toml" damier._native
DAMIER_HOME=$scratch/home pytest -q -p no:cacheprovider "$root/tests/python"
