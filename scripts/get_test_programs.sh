#!/bin/sh
# Finds or installs the programs that some tests need. Those tests skip without them, or fail when CI=true.
python=$1

. scripts/apt_install.sh

found() {
    "$python" -c "import sys; from tests.support.$1 import $2; sys.exit(not $2())"
}

found chromium find_chromium ||
    apt_install chromium-headless-shell fonts-dejavu-core ||
    apt_install chromium fonts-dejavu-core ||
    "$python" -m playwright install chromium ||
    echo "Chromium was not found and could not be installed: the tests in tests/browser will be skipped."

found postgres find_postgres ||
    apt_install postgresql ||
    echo "PostgreSQL was not found and could not be installed: the tests that need it will be skipped."

found nginx find_nginx ||
    apt_install nginx-light openssl ||
    echo "nginx was not found and could not be installed: the reverse proxy test will be skipped."
