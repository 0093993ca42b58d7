#!/bin/sh
# Asks, and then stops Annie and erases all that she remembers. Settings, models and backups stay.
# Usage: scripts/factory_reset.sh [--yes]
set -eu
PATH="$(dirname "$0")/../.venv/bin:$PATH"
exec annie reset "$@"
