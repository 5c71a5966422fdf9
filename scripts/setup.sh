# shellcheck shell=sh
# The set-up that play, test and install-pi share. They set $root and source this.
# It writes only to stderr and never reads stdin: both belong to the program that runs next.

venv=${root:?}/.venv

SOUND_PACKAGES="libportaudio2 libasound2-plugins espeak-ng pulseaudio-utils"
[ "$(uname -m)" != aarch64 ] || SOUND_PACKAGES="$SOUND_PACKAGES libatomic1" # for Vosk

say() {
    printf 'partyhost: %s\n' "$*" >&2
}

fail() {
    say "$@"
    exit 1
}

has() {
    command -v "$1" >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif has sudo; then
        sudo "$@"
    else
        return 1
    fi </dev/null >&2
}

is_installed() {
    dpkg-query -W -f='${Status}\n' "$1" 2>/dev/null | grep -q ' installed$'
}

# Install whichever of these Debian packages are missing. Fails, naming the fix, if that cannot be done.
apt_install() {
    has apt-get || return 1
    missing=
    for package in "$@"; do
        is_installed "$package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    say "Installing system packages:$missing"
    if [ -z "${apt_updated:-}" ]; then
        as_root apt-get -qq -o Acquire::Retries=0 update || true
        apt_updated=yes
    fi
    # --no-remove: never trade someone's sound server for ours.
    # shellcheck disable=SC2086
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends --no-remove \
        -o DPkg::Lock::Timeout=120 -o Dpkg::Use-Pty=0 $missing && return
    say "That failed. With a network, run as root: apt-get install$missing"
    return 1
}

need_64_bits() {
    [ "$(getconf LONG_BIT)" != 32 ] ||
        fail "This is a 32-bit system, and the speech libraries exist only for 64 bits." \
            "On a Raspberry Pi 4 or 5, install Raspberry Pi OS (64-bit) and run this again."
}

find_python() {
    # The versions that the lock file has wheels for come first.
    for newest in 14 99; do
        for python in python3 python3.13 python3.12 python3.11 python3.14; do
            has "$python" &&
                "$python" -c "import ensurepip, sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest))" \
                    2>/dev/null && return
        done
    done
    return 1
}

install_python() {
    if has apt-get; then
        apt_install python3 python3-venv ca-certificates || return 0
        find_python || apt_install python3.11 python3.11-venv || true # Ubuntu 22.04's own is too old
    elif has brew; then
        say "Installing python@3.13 with Homebrew."
        brew install python@3.13 || true
    fi
}

# One that works is kept, whoever made it. It breaks when the system's Python is upgraded.
venv_works() {
    "$venv/bin/python" -c "
import os, sys, sysconfig
sys.exit(sys.version_info < (3, 11) or not os.path.isdir(sysconfig.get_path('purelib')))" 2>/dev/null
}

make_venv() {
    find_python || {
        install_python
        find_python
    } || fail "Python 3.11 or later is needed, with its venv module. Install it and run this again."
    say "Making a Python environment in $venv"
    "$python" -m venv --clear "$venv" || fail "$venv could not be made. Is that folder writable, with room left?"
}

pip_install() {
    # uv is much quicker, but does not read pip's configuration, so pip gets the last word.
    if has uv && uv pip install --quiet --compile-bytecode --python "$venv/bin/python" "$@"; then
        return
    fi
    "$venv/bin/python" -c "import pip" 2>/dev/null || "$venv/bin/python" -m ensurepip >/dev/null || return
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --use-pep517 "$@"
}

# Changes when the environment must be brought up to date, the checkout has moved, or Python has.
fingerprint() {
    { echo "$root"; readlink -f "$venv/bin/python" 2>/dev/null || true; cat "$root/pyproject.toml" "$root/$1"; } | cksum
}

is_set_up() {
    [ -x "$venv/bin/python" ] && [ -x "$venv/bin/partyhost" ] &&
        [ "$(cat "$venv/$1.done" 2>/dev/null)" = "$(fingerprint "$1")" ]
}

# Make .venv hold partyhost and everything in the given lock file.
need_python_packages() {
    is_set_up "$1" || (
        need_64_bits
        if has flock; then # two first launches at once
            exec 9<"$root/pyproject.toml"
            flock 9
            ! is_set_up "$1" || exit 0
        fi
        venv_works || make_venv
        say "Installing the Python packages in $1. This takes a minute or two, once."
        { pip_install --require-hashes --no-deps -r "$root/$1" && pip_install --no-deps -e "$root"; } ||
            fail "The Python packages could not be installed. This step needs a network and about 1 GB of disk."
        "$venv/bin/python" -m compileall -q "$root/src" || true # halves the time to the first line
        # The tests' lock file includes the other.
        for lock in requirements.lock "$1"; do
            fingerprint "$lock" >"$venv/$lock.done"
        done
    ) </dev/null >&2 || exit
}
