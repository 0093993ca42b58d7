#!/bin/sh
# Installs what it needs and runs every check. Arguments go to pytest.
set -eu
cd "$(dirname "$0")/.."

scripts/install.sh dev
PATH="$PWD/.venv/bin:$PATH"

# The tests start hundreds of processes, and each would compile the source again.
unset PYTHONDONTWRITEBYTECODE

check_python() {
    ruff check .
    ruff format --check .
    # These are slow, and can do with what time the tests leave.
    nice -n 19 mypy
    nice -n 19 lint-imports --no-cache
    nice -n 19 python scripts/generate_reference.py --check
    shellcheck start.sh stop.sh scripts/*.sh .ci/run
}

check_python &
checking=$!
trap 'kill "$checking" 2>/dev/null || true' EXIT
scripts/install_test_programs.sh
python scripts/check_dashboard.py
python scripts/build_dashboard.py

# More than two cores need, because much of a test is spent waiting on a service.
pytest --numprocesses 3 --dist worksteal "$@"
wait "$checking"
trap - EXIT
