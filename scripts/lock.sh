#!/bin/sh
# Pins every dependency in constraints.txt. Add --upgrade to move them to their newest versions.
set -eu
cd "$(dirname "$0")/.."
.venv/bin/python -m uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
    --no-annotate --custom-compile-command scripts/lock.sh --quiet --output-file constraints.txt "$@"
