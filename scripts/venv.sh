# Sourced by the other scripts. `use_venv FOLDER REQUIREMENTS...` makes that virtual environment
# if it is missing or its requirements have changed, and sets $python to its interpreter.
root=$(cd "$(dirname "$0")/.." && pwd)

find_python() {
    for candidate in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 python; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Dudo needs Python 3.11 or later. Install it, or set PYTHON to its path." >&2
    return 1
}

use_venv() {
    venv="$root/$1"
    shift
    python="$venv/bin/python"
    wanted=$(cd "$root" && cat "$@" | cksum)
    if [ -x "$python" ] && [ "$(cat "$venv/installed" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    base=$(find_python)
    echo "Installing into $venv (once)..." >&2
    "$base" -m venv --clear "$venv"
    for requirements in "$@"; do
        "$python" -m pip install --quiet --disable-pip-version-check -r "$root/$requirements" >&2
    done
    # Written last, so that an interrupted install starts over.
    echo "$wanted" >"$venv/installed"
}
