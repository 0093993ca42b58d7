#!/bin/sh
# Finishes the work in hand and stops Annie. Usage: ./stop.sh [--demo] [SERVICE...]
# ./stop.sh nuke asks, and then stops her and erases all that she remembers.
set -eu
root=$(dirname "$0")
if [ ! -e "$root/.venv/installed" ]; then
    echo "Annie is not installed here, so there is nothing to stop."
    [ "${1:-}" != nuke ] || { echo "Nothing was erased." >&2 && exit 1; }
    exit 0
fi
if [ "${1:-}" = nuke ]; then
    shift
    exec "$root/scripts/factory_reset.sh" "$@"
fi
exec "$root/.venv/bin/python" -m annie down "$@"
