#!/bin/sh
# Makes .venv and installs Annie into it, unless it is up to date. An argument names an extra to
# add: "dev", "embeddings" or "kokoro". Extras that were added before are kept.
set -eu
cd "$(dirname "$0")/.."

fail() {
    echo "$1" >&2
    exit 1
}

is_recent() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
}

# An editable install names its folder, so a checkout that has moved is installed again.
wanted=$({ pwd -P && cat pyproject.toml constraints.txt; } | cksum)
stamp=.venv/installed${1:+-$1}
if [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && is_recent .venv/bin/python; then
    exit 0
fi

# Read now, since a new Python empties .venv.
extras=${1:-}
for earlier in .venv/installed-*; do
    if [ -e "$earlier" ] && [ "$earlier" != "$stamp" ]; then
        extras="${extras:+$extras,}${earlier#.venv/installed-}"
    fi
done

if ! is_recent .venv/bin/python || ! .venv/bin/python -m pip --version >/dev/null 2>&1; then
    python=
    for candidate in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if is_recent "$candidate"; then
            python=$candidate
            break
        fi
    done
    [ -n "$python" ] || fail "Annie needs Python 3.11 or newer. Install it, then run this again."
    "$python" -m venv --clear .venv >/dev/null ||
        fail "Python cannot make a virtual environment. On Debian or Ubuntu, install python3-venv."
fi
stamps=$(echo "$extras" | tr , '\n' | sed '/./s|^|.venv/installed-|')
for kept in $stamps; do
    touch "$kept" # Also if this run fails.
done

echo "Installing Annie's Python packages..."
download_failed="The Python packages could not be installed. Check the connection, then run this again."
target=".${extras:+[$extras]}"
# uv does in seconds what takes pip minutes. Where it fails, pip may know of a mirror, or find
# older versions for a system that the pinned ones have no build for.
{
    .venv/bin/python -m pip install --quiet --quiet --disable-pip-version-check uv &&
        .venv/bin/python -m uv pip install --python .venv/bin/python --compile-bytecode \
            --constraint constraints.txt --editable "$target"
} || .venv/bin/python -m pip install --prefer-binary --editable "$target" || fail "$download_failed"
for each in .venv/installed $stamps; do
    echo "$wanted" >"$each"
done
