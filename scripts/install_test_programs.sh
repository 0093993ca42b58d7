#!/bin/sh
# Installs Chromium and Dovecot, which the tests run, unless they are here.
set -eu
PATH="$PATH:/usr/sbin"

can_install() {
    [ "$(id -u)" = 0 ] && [ -e /etc/debian_version ]
}

packages=
# Ubuntu's package is a snap.
if can_install && ! grep -qi ubuntu /etc/os-release; then
    for program in chromium chromium-headless-shell; do
        command -v "$program" >/dev/null || packages="$packages $program"
    done
elif ! command -v chromium >/dev/null && ! command -v chromium-browser >/dev/null; then
    playwright install chromium
fi
if ! command -v dovecot >/dev/null; then
    if ! can_install; then
        echo "The tests of mail need Dovecot. Install dovecot-imapd, then run this again." >&2
        exit 1
    fi
    packages="$packages dovecot-imapd"
fi

if [ -n "$packages" ]; then
    apt-get update -qq
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $packages >/dev/null
fi
case $packages in
    # Debian starts a mail server for the whole machine. The tests run their own, on loopback.
    *dovecot*) systemctl disable --now dovecot 2>/dev/null || true ;;
esac
