#!/usr/bin/env bash
# Installs the committed tree with each given Python, by turns as a wheel and from git, and runs the demo outside it.
#   scripts/check_install.sh python3.11 python3.12 python3.13
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

python3 -m pip wheel --quiet --no-deps --wheel-dir "$scratch" "git+file://$checkout"
sources=("$scratch"/*.whl "git+file://$checkout")
turn=0
for python in "$@"; do
  source=${sources[turn++ % 2]}
  mkdir "$scratch/$turn" && cd "$scratch/$turn"
  "$python" -m venv env
  env/bin/pip install --quiet --no-compile "$source"
  env/bin/openfang demo </dev/null | grep -F 'Purchase Approval Required' >/dev/null
  echo "ok: $("$python" --version), ${source##*/}"
done
