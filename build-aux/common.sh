# shellcheck shell=bash
# What the scripts in this folder share: the packages, and a build folder that stays current.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # Each script uses some of these.
app_id=io.github.thunkscope.Thunkscope

build_packages=(gcc libc6-dev meson pkg-config gettext itstool libadwaita-1-dev
  libgtksourceview-5-dev libzstd-dev libdw-dev libelf-dev libarchive-dev libsqlite3-dev
  desktop-file-utils shared-mime-info adwaita-icon-theme
  librsvg2-common fonts-cantarell)

# shellcheck disable=SC2034
window_test_packages=(xvfb xauth dbus xdotool xclip libglib2.0-bin at-spi2-core python3-gi
  gir1.2-gtk-4.0)

is_installed() {
  [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# require_packages DEBIAN-PACKAGE...
# Adds the build's own packages. Where there is no apt, it names them and carries on.
require_packages() {
  local package missing=() as_root=()
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "Thunkscope needs your system's equivalents of these Debian packages:" >&2
    echo "  ${build_packages[*]} $*" >&2
    return
  fi

  for package in "${build_packages[@]}" "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  echo "Installing the packages that are missing: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  # One unreachable source fails the update, and the packages may well be in another.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build NAME [MESON-OPTION...]
# Builds into _build/NAME: all, or the TKS_TARGETS. The compiler's output is shown only if it fails.
build() {
  local folder=$root/_build/$1 output targets
  read -ra targets <<<"${TKS_TARGETS:-}"
  shift
  [[ -f $folder/build.ninja ]] || {
    echo "Setting up ${folder#"$root"/}" >&2
    output=$(meson setup "$folder" "$root" "$@" 2>&1)
  } && output=$(meson compile -C "$folder" "${targets[@]}" 2>&1) && return
  echo "$output" >&2
  return 1
}

# run_script_suite FILE-IN-TESTS
# For the suites that meson does not run.
run_script_suite() {
  PYTHONDONTWRITEBYTECODE=1 TKS_CLI=${TKS_CLI:-thunkscope-cli} /usr/bin/python3 \
    "$root/tests/support/tap.py" "$root/tests/$1" "${@:2}"
}
