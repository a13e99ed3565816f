# Installs Debian packages, or fails if this user cannot.
apt_install() {
    command -v apt-get >/dev/null || return 1
    # Only a build machine is asked for more rights than the caller has.
    if [ "$(id -u)" = 0 ]; then as_root=env; elif [ "${CI:-}" = true ]; then as_root="sudo -n"; else return 1; fi
    echo "Installing $*"
    [ -n "${updated:-}" ] || $as_root apt-get update -qq
    updated=yes
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}
