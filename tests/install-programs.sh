#!/bin/sh
# Installs the Debian packages that the tests start, if any is missing.
set -eu
wanted="inspircd atheme-services ngircd ii electrum postgresql pgbouncer systemd tmux
chromium-headless-shell fonts-dejavu-core"
command -v npm >/dev/null || wanted="$wanted npm"

missing=""
for package in $wanted; do
    dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null || [ "$(id -u)" != 0 ]; then
    echo "Some tests need these programs, and will skip without them:$missing" >&2
    echo "On Debian, run: sudo $0" >&2
    exit 1
fi
# The tests start servers of their own, so the packages must not start theirs.
if [ ! -e /usr/sbin/policy-rc.d ]; then
    trap 'rm /usr/sbin/policy-rc.d' EXIT
    printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
    chmod +x /usr/sbin/policy-rc.d
fi
echo "Installing:$missing"
apt-get update -qq
# shellcheck disable=SC2086
DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing >/dev/null
