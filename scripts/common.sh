# shellcheck shell=bash
# Sourced by the other scripts. It leaves the working directory alone, so that relative paths in their
# arguments keep their meaning.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
venv=$root/build/venv
# For a build whose tests include the Python module's.
# shellcheck disable=SC2034
with_python=(-DCREWPILOT_PYTHON=ON "-DPython_EXECUTABLE=$venv/bin/python")
cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# fail STATUS MESSAGE. As with the binary, 2 is a wrong call and 1 is any other failure.
fail() {
  echo "$(basename "$0"): $2" >&2
  exit "$1"
}

# Prints the comment at the top of the calling script and exits, if the first argument asks for help.
offer_help() {
  if [[ ${1-} == -h || ${1-} == --help ]]; then
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
    exit 0
  fi
}

# configure PRESET [CMAKE_ARGUMENT...]
# Every script shares build/. An option that is not named keeps its value, so that no script undoes
# another's work. A new build/ starts without the tests, whose packages may not be installed.
configure() {
  local preset=$1
  shift
  # A cache from a failed run, another generator or a moved checkout cannot be reused.
  if [[ ! -f $root/build/build.ninja ]] ||
    ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$root/build/CMakeCache.txt"; then
    set -- --fresh -DCREWPILOT_TESTS=OFF "$@"
  fi
  (cd "$root" && cmake --preset "$preset" "$@" >/dev/null)
}

# compile TARGET
# Ninja would start two more jobs than there are cores, and each can take a gigabyte.
compile() {
  cmake --build "$root/build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "$1" >&2
}

# compile_sanitized PRESET TARGET
compile_sanitized() {
  "$root/scripts/setup" core test sanitize
  (cd "$root" && cmake --preset "$1" >/dev/null)
  cmake --build "$root/build-$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" --target "$2" >&2
}
