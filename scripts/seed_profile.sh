#!/bin/sh
# Loads your profile into a running Annie as evergreen facts; with no FILE, an invented one.
# Usage: scripts/seed_profile.sh [FILE]. The format is in docs/memory.md.
set -eu
PATH="$(dirname "$0")/../.venv/bin:$PATH"
exec annie profile "$@"
