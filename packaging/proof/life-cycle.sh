#!/usr/bin/env bash
# Inside the clean root: checks each stage of the package's life that is named as an argument.
set -Eeuo pipefail
trap 'echo "Failed at line $LINENO: $BASH_COMMAND" >&2' ERR

name=patchwork-kiosk
etc=/etc/$name
data=/var/lib/$name
export SANE_CONFIG_DIR=/proof/no-scanners
install -D /dev/null $SANE_CONFIG_DIR/dll.conf

fingerprint() {
  find "$@" -type f -exec sha256sum {} + -printf '%p %u %g %m\n' | sort
}

installed() {
  [[ $(stat -c '%U:%G %a' $etc $etc/kiosk.toml $data | xargs) == "root:$name 2750 root:$name 640 $name:$name 700" ]]
  [[ $(id -Gn $name) == *scanner* ]]
  [[ -z $(type -p gcc pip pip3 || true) ]]
  # A wheel's private libraries find each other only through the module that loads them.
  [[ $(find /opt/$name -name '*.so*' -not -path '*.libs/*' -exec ldd {} + 2>&1) != *"not found"* ]]
  [[ -z $(systemd-analyze verify --man=no $name.service $name-console.service 2>&1) ]]
  [[ $($name session on) == *"is on"* && $($name session off) == *"is off"* ]]
  useradd --create-home visitor
  runuser -u visitor -- $name demo --headless | grep occurred
  [[ -z $(dpkg --verify $name) ]]
}

upgraded() {
  local before
  [[ -s $etc/mint-secret && -n $(find $data -name '*.pdf') ]]
  before=$(fingerprint $etc $data)
  dpkg-deb --raw-extract /proof/package.deb /tmp/next
  sed -i 's/^Version: .*/&.1/' /tmp/next/DEBIAN/control
  echo '# A new comment.' | tee -a /tmp/next/usr/share/$name/*.toml >/dev/null
  dpkg-deb -Znone --build /tmp/next /tmp/next.deb >/dev/null
  dpkg --install /tmp/next.deb </dev/null >/dev/null
  [[ $(fingerprint $etc $data) == "$before" ]]
  [[ $($name session status) == *"is on"* && $($name records list) == *occurred* ]]
}

removed() {
  local before
  before=$(fingerprint $etc $data)
  dpkg --remove $name >/dev/null
  [[ $(fingerprint $etc $data) == "$before" ]]
  [[ ! -e /opt/$name && ! -e /usr/lib/$name && -z $(find /etc/systemd -name "$name.service" -type l) ]]
}

purged() {
  local before
  before=$(fingerprint $etc/mint-secret $data)
  dpkg --purge $name >/dev/null
  [[ $(fingerprint $etc/mint-secret $data) == "$before" && ! -e $etc/kiosk.toml ]]
}

for stage in "$@"; do
  $stage
  echo "ok  $stage"
done
