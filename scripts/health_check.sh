#!/bin/sh
# The quick checks, for cron or a monitor: exits with 1 if one fails. No model is called.
# Usage: scripts/health_check.sh [PART...] adds other parts of `annie doctor`.
set -eu
PATH="$(dirname "$0")/../.venv/bin:$PATH"
exec annie doctor disk processes search backup upkeep "$@"
