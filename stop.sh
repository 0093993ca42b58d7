#!/bin/sh
# Finishes the work in hand and stops Annie. Usage: ./stop.sh [--demo] [SERVICE...]
set -eu
root=$(dirname "$0")
if [ ! -e "$root/.venv/installed" ]; then
    echo "Annie is not installed here, so there is nothing to stop."
    exit 0
fi
exec "$root/.venv/bin/python" -m annie down "$@"
