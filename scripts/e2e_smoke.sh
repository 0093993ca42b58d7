#!/bin/sh
# Starts a scratch home, never yours, and takes a sentence from the pendant's webhook to an answer.
set -eu
scripts=$(dirname "$0")
"$scripts/install.sh"
exec "$scripts/../.venv/bin/python" "$scripts/bench/smoke.py"
