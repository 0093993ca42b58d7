#!/bin/sh
# Installs what is missing and starts Annie; on new code, after a backup.
# Usage: ./start.sh [--demo] [--no-backup] [SERVICE...]
set -eu
root=$(dirname "$0")
"$root/scripts/install.sh"
"$root/.venv/bin/python" "$root/scripts/build_dashboard.py" || echo "Annie starts without it." >&2
exec "$root/.venv/bin/python" -m annie up "$@"
