# Building for other platforms on Debian or Ubuntu. Scripts source this from the repository's root.
cross=$PWD/target/platforms
# Tools that take minutes to build are kept for every checkout.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/damier
mkdir -p "$cross" "$cache"

WINDOWS=x86_64-pc-windows-gnu
ARM=aarch64-unknown-linux-gnu
MACOS=aarch64-apple-darwin
WASM=wasm32-unknown-unknown
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc

# Installs those of these packages that are missing.
need_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Makes `cargo --target TARGET` work. Unless `rustup target add` has installed the standard library,
# it is built from conda-forge's copy of its source.
need_target() {
    local target=$1 version
    case $target in
        "$WINDOWS") need_packages gcc-mingw-w64-x86-64-win32 ;;
        "$ARM") need_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross ;;
    esac
    [ -d "$(rustc --print target-libdir --target "$target")" ] && return

    if ! command -v micromamba >/dev/null; then
        echo "Rust lacks this target. Run: rustup target add $target" >&2
        return 1
    fi
    version=$(rustc --version | cut -d' ' -f2)
    local sysroot=$cache/rust-$version
    [ -d "$sysroot/lib/rustlib/src" ] ||
        micromamba create --quiet --yes --prefix "$sysroot" --channel conda-forge "rust-src=$version"
    [ -d "$sysroot/lib/rustlib/$target" ] || build_std "$target" "$sysroot"
    export "CARGO_TARGET_$(tr a-z- A-Z_ <<<"$target")_RUSTFLAGS=--sysroot=$sysroot"
}

# It is built apart, so that Damier itself is compiled with no unstable flag.
build_std() {
    local target=$1 rustlib=$2/lib/rustlib crate=$cross/std verb=build crates=std,test
    # Nothing is linked for macOS.
    [ "$target" = "$MACOS" ] && verb=check
    [ "$target" = "$WASM" ] && crates=std,panic_abort
    rm -rf "$crate/out"
    mkdir -p "$crate/src" "$crate/out/lib"
    printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >"$crate/Cargo.toml"
    : >"$crate/src/lib.rs"
    RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Cembed-bitcode=yes __CARGO_TESTS_ONLY_SRC_ROOT=$rustlib/src/rust/library \
        cargo "$verb" --quiet --release -Zbuild-std="$crates" --target "$target" \
        --manifest-path "$crate/Cargo.toml" --message-format json-render-diagnostics |
        grep -oE "[^\"]*/$target/release/deps/lib[^\"]*\.(rlib|rmeta)" | grep -v libempty |
        xargs -d '\n' cp -t "$crate/out/lib"
    mv "$crate/out" "$rustlib/$target"
}

# Makes `cargo --target $WASM` work, with vector instructions and a stack for the deepest search.
need_wasm() {
    export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=
    need_target "$WASM"
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS+=" -Ctarget-feature=+simd128 -Clink-arg=-zstack-size=8388608"
}

# The licences of the crates that are linked into a package: crate_notices TARGET PACKAGE
crate_notices() {
    local name number licence
    echo 'The source of each Rust crate below is public, under its name and version.'
    cargo tree --locked --target "$1" --package "$2" --edges normal,no-proc-macro --prefix none --format '{p} {l}' |
        grep -v -e '^damier' -e '(\*)$' | sort -u | while read -r name number licence; do
        printf '\n==== %s %s: %s\n\n' "$name" "$number" "$licence"
        find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${number#v}" -maxdepth 1 -type f \
            \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} +
    done
    printf "\n==== Rust's standard library: MIT OR Apache-2.0\n\nCopyright The Rust Project Contributors\n"
}

# Makes `wine PROGRAM` work, in a Windows of its own that is shut down when the script ends.
need_wine() {
    need_packages wine wine64 gcc-mingw-w64-x86-64-win32
    export WINEPREFIX=$cross/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    # Wine's services would otherwise start with each program, and hold its pipes open.
    wineserver --kill || true
    wineserver --wait
    wineserver --persistent 2>/dev/null
    trap 'wineserver --kill' EXIT
    wine wineboot >/dev/null 2>&1
    # Rust needs this DLL of Windows 10, which Wine 8.0 lacks.
    local dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [ -f "$dll" ] || x86_64-w64-mingw32-gcc -shared -o "$dll" tests/platforms/bcryptprimitives.c
}

# Makes `qemu-aarch64 PROGRAM` work.
need_qemu() {
    need_packages qemu-user
    export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
}

# Fails unless another platform's program searches as this one's does: same_signature NATIVE COMMAND...
same_signature() {
    local wanted found
    wanted=$("$1" bench --depth 14)
    found=$("${@:2}" bench --depth 14)
    echo "bench: ${wanted%% *} nodes here, ${found%% *} there"
    [ "${wanted%% *}" = "${found%% *}" ]
}
