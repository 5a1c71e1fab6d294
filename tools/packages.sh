# shellcheck shell=bash
# Sourced by the scripts that need Debian packages.

# Installs those of the named packages that are missing, and says so.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here. Trying anyway; what is needed is, by its Debian names: $*" >&2
    return
  fi

  local package missing=()
  for package in "$@"; do
    if ! dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
      grep -qx installed; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0

  local apt_get=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing and there is no sudo. As root: apt-get install ${missing[*]}" >&2
      return 1
    fi
    apt_get=(sudo "${apt_get[@]}")
  fi
  echo "Installing with apt-get: ${missing[*]}" >&2
  # One unreachable repository fails the update, though the others may have all that we need.
  "${apt_get[@]}" update >&2 || true
  "${apt_get[@]}" install --yes --no-install-recommends "${missing[@]}" >&2
}
