#!/bin/sh
# Runs tests/platforms/browsers.py in Debian's Firefox and WebKitGTK. Usage: check_browsers.sh PYTHON [pytest's arguments]
python=$1
shift

. scripts/apt_install.sh

packages="firefox-esr webkit2gtk-driver xvfb xauth fonts-dejavu-core"
for program in firefox-esr WebKitWebDriver xvfb-run xauth; do
    command -v $program >/dev/null || apt_install $packages || {
        echo "$program was not found. Install it, as root: apt-get install $packages" >&2
        exit 1
    }
done

exec xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24" "$python" -m pytest -rfP --timeout 900 tests/platforms/browsers.py "$@"
