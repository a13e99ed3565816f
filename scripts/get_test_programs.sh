#!/bin/sh
# Finds or installs the programs that some tests need. Those tests skip without them, or fail when CI=true.
python=$1

apt_install() {
    command -v apt-get >/dev/null || return 1
    # Only a build machine is asked for more rights than the caller has.
    if [ "$(id -u)" = 0 ]; then as_root=env; elif [ "${CI:-}" = true ]; then as_root="sudo -n"; else return 1; fi
    echo "Installing $*"
    [ -n "${updated:-}" ] || $as_root apt-get update -qq
    updated=yes
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

found() {
    "$python" -c "import sys; from tests.support.$1 import $2; sys.exit(not $2())"
}

found chromium find_chromium ||
    apt_install chromium fonts-dejavu-core ||
    "$python" -m playwright install chromium ||
    echo "Chromium was not found and could not be installed: the tests in tests/browser will be skipped."

found postgres find_postgres ||
    apt_install postgresql ||
    echo "PostgreSQL was not found and could not be installed: the tests that need it will be skipped."

found nginx find_nginx ||
    apt_install nginx-light openssl ||
    echo "nginx was not found and could not be installed: the reverse proxy test will be skipped."
