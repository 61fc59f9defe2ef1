# shellcheck shell=bash
# Sourced by the scripts that install their own tools.

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
  local package missing=()
  for package in "$@"; do
    # Newer releases rename some libraries with a t64 suffix.
    [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" "${package}t64" 2>/dev/null) == *ii* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing system packages: ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
