# shellcheck shell=bash
# What the scripts share. They source it from the repository's root.

# The Debian packages that building and running Kouyi need.
# shellcheck disable=SC2034
kouyi_packages=(
  ca-certificates g++ make python3 python3-dev python3-venv
  espeak-ng ffmpeg libasound2-plugins libportaudio2 libpulse0
  fonts-inter fonts-wqy-microhei libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-bin libx11-xcb1 libxcb-cursor0
  libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-sync1
  libxcb-xfixes0 libxcb-xkb1 libxkbcommon-x11-0
)

# Installs those that are missing. Recommended packages are left out, since some would replace a desktop's PipeWire.
install_packages() {
  local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  if ((${#missing[@]})); then
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
  fi
}

# Puts uv on the PATH. Where there is none, one is installed in .tools.
require_uv() {
  uv --version >/dev/null 2>&1 && return
  if ! .tools/bin/uv --version >/dev/null 2>&1; then
    /usr/bin/python3 -m venv .tools
    .tools/bin/pip install --quiet uv
  fi
  mkdir -p .tools/uv
  ln -sf ../bin/uv .tools/uv/uv
  PATH=$PWD/.tools/uv:$PATH
}

step() { echo "== $*" >&2; }

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# wait_for WHAT COMMAND...: until the command succeeds, for two minutes at most.
wait_for() {
  local what=$1 deadline=$((SECONDS + 120))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || fail "timed out waiting for $what"
    sleep 0.5
  done
}
