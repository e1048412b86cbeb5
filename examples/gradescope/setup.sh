#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder. docs/marking.md says how to
# make the zip, which holds this folder's files and the wheel of kakuro-smt.
set -euo pipefail
root=${AUTOGRADER:-/autograder}

packages=(python3-venv default-jdk-headless ruby nodejs gcc g++ libz3-dev)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

python3 -m venv "$root/venv"
"$root/venv/bin/pip" install -q "$root"/source/kakuro_smt-*.whl
