# shellcheck shell=bash
# Sourced by the other scripts. `prepare [EXTRAS]` installs whatever is missing, and nothing twice.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

# The libraries that Qt and the player load, with their Debian packages, which bring the rest and a font.
system_libraries=(
    libEGL.so.1:libegl1
    libGL.so.1:libgl1
    libglib-2.0.so.0:libglib2.0-0
    libdbus-1.so.3:libdbus-1-3
    libfontconfig.so.1:libfontconfig1
    libxkbcommon-x11.so.0:libxkbcommon-x11-0
    libX11-xcb.so.1:libx11-xcb1
    libxcb-cursor.so.0:libxcb-cursor0
    libxcb-icccm.so.4:libxcb-icccm4
    libxcb-keysyms.so.1:libxcb-keysyms1
    libxcb-randr.so.0:libxcb-randr0
    libxcb-shape.so.0:libxcb-shape0
    libxcb-sync.so.1:libxcb-sync1
    libxcb-xfixes.so.0:libxcb-xfixes0
    libportaudio.so.2:libportaudio2
)

install_packages() {
    (($#)) || return 0
    if ! command -v apt-get >/dev/null; then
        echo "Please install your system's equivalents of these Debian packages: $*" >&2
        return 0
    fi
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing system packages: $*" >&2
    # One broken source fails the update, yet the packages may well be there.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2 ||
        echo "Could not install them, so the window or its sound may not work: $*" >&2
}

find_python() {
    local name
    for name in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11; do
        # The locked ONNX Runtime has no wheel for a later one.
        if "$name" -c 'import sys; sys.exit(not 11 <= sys.version_info[1] <= 14)' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "qabrowser needs Python 3.11 to 3.14. Install one, or name it in PYTHON." >&2
    return 1
}

install_system_libraries() {
    [[ $(uname) == Linux ]] || return 0
    local present entry missing=()
    present=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null || true)
    for entry in "${system_libraries[@]}"; do
        [[ $present == *"${entry%%:*} "* ]] || missing+=("${entry##*:}")
    done
    "$1" -c 'import ensurepip' 2>/dev/null || missing+=("$(basename "$1")-venv")
    install_packages "${missing[@]}"
}

prepare() {
    local extras=${1:-} python
    python=$(find_python) || exit 1
    install_system_libraries "$python"
    if [[ ! -x $venv/bin/pip ]]; then
        echo "Making a virtual environment in $venv" >&2
        "$python" -m venv "$venv"
    fi
    local part wanted stale=
    wanted=$(cksum "$root/pyproject.toml" "$root/requirements.lock")
    for part in base ${extras//,/ }; do
        [[ $(cat "$venv/installed-$part" 2>/dev/null) == "$wanted" ]] || stale=yes
    done
    [[ $stale ]] || return 0
    echo "Installing qabrowser and its Python packages, which may take a few minutes" >&2
    (cd "$root" && "$venv/bin/python" -m pip install -q -c requirements.lock -e ".${extras:+[$extras]}" >&2)
    for part in base ${extras//,/ }; do
        echo "$wanted" >"$venv/installed-$part"
    done
}
