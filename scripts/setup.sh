# shellcheck shell=bash
# Sourced by run and test: finds what they need, and on Debian and Ubuntu installs what is missing.

missing_names=()
missing_packages=()

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "$*"
  exit 1
}

have() { command -v "$1" >/dev/null; }

has_apt() { have apt-get && have dpkg-query; }

os_field() { sed -n "s/^$1=//p" /etc/os-release 2>/dev/null | tr -d '"'; }

# These releases default to Java 11 and to Node 12 or older.
is_old_release() { [[ "$(os_field UBUNTU_CODENAME) $(os_field VERSION_CODENAME)" =~ jammy|focal|bullseye ]]; }

is_installed() { [[ $(dpkg-query -W -f '${Status}\n' "$1" 2>/dev/null) == *'ok installed'* ]]; }

# need NAME PACKAGE...
need() {
  missing_names+=("$1")
  missing_packages+=("${@:2}")
}

# Points JAVA_HOME and PATH at the first JDK of version 17 or newer, or fails.
use_jdk() {
  local javac
  for javac in "${JAVA_HOME:-/nonexistent}/bin/javac" "$(command -v javac)" /usr/lib/jvm/*/bin/javac; do
    if [[ $("$javac" -version 2>&1) =~ javac\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 17)); then
      # A javac on the PATH may be a link or a version manager's shim, so ask it where it lives.
      JAVA_HOME=$("$javac" -J-XshowSettings:properties -version 2>&1 | sed -n 's/^ *java\.home = //p')
      export JAVA_HOME PATH="$JAVA_HOME/bin:$PATH"
      return 0
    fi
  done
  return 1
}

need_jdk() {
  if use_jdk; then
    return
  elif is_old_release; then
    need 'a JDK, version 17 or newer' openjdk-17-jdk-headless
  else
    need 'a JDK, version 17 or newer' default-jdk-headless
  fi
}

need_curl() { have curl || need curl curl ca-certificates; }

need_egl() {
  if has_apt; then
    is_installed libegl1 || need EGL libegl1
    is_installed libgl1-mesa-dri || need "Mesa's drivers" libgl1-mesa-dri
  elif [[ $(PATH="$PATH:/sbin:/usr/sbin" ldconfig -p 2>/dev/null) != *libEGL.so.1* ]]; then
    need "EGL with Mesa's drivers (Linux only)"
  fi
}

# For labels in PNGs. A headless Java may come without the first two.
need_fonts() {
  local package
  has_apt || return 0
  for package in fontconfig libharfbuzz0b fonts-noto-core fonts-wqy-microhei fonts-symbola; do
    is_installed $package || need "$package, for labels" $package
  done
}

# Installs all that was found missing. If it cannot, it says what to install and fails.
install_missing() {
  ((${#missing_names[@]} > 0)) || return 0
  say 'Missing:'
  printf '  %s\n' "${missing_names[@]}" >&2
  if ! has_apt; then
    say "Install that with your system's package manager."
    return 1
  fi
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
  local command="apt-get install ${missing_packages[*]}"
  if ((EUID == 0)); then
    say "Installing it with: $command"
  elif have sudo; then
    say "Installing it with: sudo $command"
    apt=(sudo "${apt[@]}")
  else
    say "There is no sudo here. As root, run: apt-get update && $command"
    return 1
  fi
  # One unreachable third-party source fails the update, but need not fail the install.
  "${apt[@]}" update </dev/null >&2 || true
  if ! "${apt[@]}" install -y --no-install-recommends "${missing_packages[@]}" </dev/null >&2; then
    say "That failed. As root, run: apt-get update && $command"
    return 1
  fi
}
