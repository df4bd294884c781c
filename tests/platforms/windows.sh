#!/usr/bin/env bash
# Builds damier.exe and the CheckerBoard DLL, and tests them under Wine: windows.sh LINUX_BINARY
set -euo pipefail
NATIVE=$(realpath "${1:?usage: windows.sh LINUX_BINARY}")
cd "$(dirname "$0")/../.."
. .ci/cross.sh
need_target $WINDOWS
need_wine

built=$PWD/target/$WINDOWS/debug
export NATIVE EXE=$built/damier.exe DLL=$built/damier_checkerboard.dll
export HOST=$cross/host.exe MOCK=$cross/mock.exe DAMIER_HOME=$cross/home
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
packages=(-p damier -p damier-checkerboard)
transcripts=(--test native --test hub --test dxp)

cargo clippy --locked --target $WINDOWS "${packages[@]}" -- -D warnings
cargo build --locked --target $WINDOWS "${packages[@]}" --lib --bins "${transcripts[@]}"
x86_64-w64-mingw32-gcc -Wall -Werror -o "$HOST" tests/platforms/host.c
x86_64-w64-mingw32-gcc -Wall -Werror -municode -o "$MOCK" tests/platforms/mock.c

of_windows='advapi32|api-ms-win-.*|bcryptprimitives|combase|gdi32|kernel32|msvcrt|ntdll|ole32|oleaut32|psapi|rpcrt4|shell32|user32|userenv|ws2_32'
imports=$(x86_64-w64-mingw32-objdump -p "$EXE" "$DLL" | sed -n 's/.*DLL Name: //p')
if grep -viE "^($of_windows)\.dll$" <<<"$imports"; then
    echo "Windows may lack these DLLs" >&2
    exit 1
fi

same_signature "$NATIVE" wine "$EXE"
timeout 600 cargo test --locked --target $WINDOWS "${packages[@]}" "${transcripts[@]}" -- --quiet
timeout 600 python3 -B tests/platforms/program.py -v
timeout 600 python3 -B tests/platforms/checkerboard.py -v
