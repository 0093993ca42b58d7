#!/bin/sh
# Installs what is missing and starts Annie. Usage: ./start.sh [--demo] [SERVICE...]
set -eu
root=$(dirname "$0")
"$root/scripts/install.sh"
exec "$root/.venv/bin/python" -m annie up "$@"
