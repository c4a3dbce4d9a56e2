# What the other scripts share. They source this, and `root` is the checkout.

root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv
PATH=$PATH:$venv/tools/usr/sbin:/usr/sbin

say() { echo "sadari: $*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Two scripts may run side by side, and apt-get fails if it finds another at work.
# With --close, a service that a package starts does not inherit the lock.
apt_get() {
  as_root env DEBIAN_FRONTEND=noninteractive flock --close /var/lib/apt apt-get -qq "$@"
}

update_apt() {
  [ -n "${apt_updated:-}" ] || apt_get update || return
  apt_updated=1
}

# install_packages WHAT APT_PACKAGES BREW_ARGUMENTS
install_packages() {
  if has apt-get; then
    say "$1 is missing. Installing with apt-get: $2"
    update_apt && apt_get install -y --no-install-recommends $2 >/dev/null && return
  elif has brew && [ -n "$3" ]; then
    say "$1 is missing. Installing with brew: $3"
    brew install $3 && return
  fi
  say "Could not install $1. Get it with: apt-get install $2${3:+, or brew install $3}"
  return 1
}

find_python() {
  for python in python3 python3.14 python3.13 python3.12 python3.11; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
  done
  say "Python 3.11 or later is needed, and none is on PATH."
  exit 1
}

make_venv() {
  find_python
  if has uv; then
    uv venv --quiet --allow-existing --python "$(command -v "$python")" "$venv"
  else
    # Debian and Ubuntu ship this part of Python as a package of its own.
    "$python" -c 'import ensurepip' 2>/dev/null || install_packages "Python's venv module" "$python-venv" ""
    "$python" -m venv "$venv"
  fi
}

pip_install() {
  if has uv; then
    (cd "$root" && uv pip install --quiet --compile-bytecode --python "$venv" "$@")
  else
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check "$@")
  fi
}

# python_environment [EXTRAS]: installs only if the requirements have changed, or the checkout has moved.
python_environment() {
  stamp=$venv/installed$(echo "${1:-}" | tr -d '[]')
  wanted=$({ echo "$root"; cat "$root/pyproject.toml" "$root/constraints.txt"; } | cksum)
  [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && [ -x "$venv/bin/python" ] && return
  say "Installing Python packages into .venv"
  make_venv
  pip_install -c constraints.txt -e ".${1:-}"
  echo "$wanted" >"$stamp"
}

node_environment() {
  has npm || install_packages Node.js "nodejs npm" node || return
  cmp -s "$root/package.json" "$root/node_modules/installed" && return
  say "Installing the web client's checks into node_modules"
  (cd "$root" && npm install --silent --no-package-lock --no-audit --no-fund && cp package.json node_modules/installed)
}
