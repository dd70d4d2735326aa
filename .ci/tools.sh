# shellcheck shell=bash
# Installs what a task needs and is missing. `run` sources this.

# conda-forge packages are kept here, outside the checkout, for all clones.
export PTXSPEC_TOOLS=${PTXSPEC_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/ptxspec}

# Prefer Debian's Python, since only that one sees Debian's Python packages.
python=/usr/bin/python3
[[ -x $python ]] || python=python3

say() { printf 'run: %s\n' "$*" >&2; }

die() {
  say "$@"
  exit 2
}

# os_field NAME: prints a field of os-release, or nothing if it is missing.
os_field() {
  local file=${PTXSPEC_OS_RELEASE:-/etc/os-release}
  # shellcheck source=/dev/null
  [[ ! -r $file ]] || (unset "$1" && source "$file" && printf %s "${!1:-}")
}

# debian PACKAGE...
debian() {
  if ! command -v apt-get >/dev/null; then
    say "this is not Debian; if a step fails, get your system's form of: $*"
    return
  fi
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  # Other systems that use apt have different package names and versions. For
  # example, they may lack LLVM 22.
  if [[ $(os_field ID)-$(os_field VERSION_ID) != debian-12 && -z ${PTXSPEC_USE_APT:-} ]]; then
    local system
    system=$(os_field PRETTY_NAME)
    say "this is ${system:-an unknown system}, not Debian 12, so nothing is installed;" \
      "if a step fails, get your system's form of: ${missing[*]}"
    say "to have apt-get try those names as they are, set PTXSPEC_USE_APT=1"
    return
  fi
  say "installing with apt-get: ${missing[*]}"
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update || say "could not update the package lists"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null && return
  [[ ${missing[*]} != *-22* ]] ||
    say "Debian 12 has LLVM 22 only in the suite bookworm-security, so apt's sources must list it"
  die "cannot install them; as root, run: apt-get install ${missing[*]}"
}

# conda_forge FOLDER PACKAGE...: fails if the packages cannot be installed.
conda_forge() {
  local prefix=$PTXSPEC_TOOLS/$1 manager
  # Recreate the folder if it was made before the last package joined the list.
  local last=${*: -1}
  [[ -e $prefix/.complete ]] && compgen -G "$prefix/conda-meta/${last%=*}-*" >/dev/null && return
  manager=$(command -v micromamba || command -v mamba || command -v conda) || return
  say "installing from conda-forge into $prefix: ${*:2}"
  rm -rf "$prefix"
  if "$manager" create -y -q -p "$prefix" --override-channels -c conda-forge "${@:2}" >/dev/null; then
    touch "$prefix/.complete"
  else
    say "that failed; to see why, run: $manager create -p $prefix -c conda-forge ${*:2}"
    rm -rf "$prefix"
    return 1
  fi
}

# A missing optional tool is a failure in CI, and only a notice elsewhere.
go_without() {
  [[ -z ${CI:-} ]] || die "CI needs $1 from conda-forge, through micromamba, mamba or conda"
  say "no $1 (get micromamba, mamba or conda to have it installed): $2"
}

need_build_tools() {
  debian gcc libc6-dev make cmake flex bison libjansson-dev
}

# The tests and the filter need LLVM 22, whatever else ptxspec can work with.
warn_of_old_llvm() {
  command -v llvm-config-22 >/dev/null && return
  local program
  program=$(command -v llvm-config || command -v llc) || return 0
  [[ $("$program" --version 2>/dev/null) =~ ([0-9]+)\.[0-9.]+ ]] || return 0
  ((BASH_REMATCH[1] >= 22)) ||
    say "the LLVM on PATH ($program) is ${BASH_REMATCH[0]}, which is too old for some checks;" \
      "install LLVM 22, and put llvm-config-22 on PATH"
}

need_verify_tools() {
  debian g++ llvm-22 llvm-22-tools llvm-22-dev clang-22 python3-docutils python3-sphinx
  warn_of_old_llvm
  if conda_forge cuda-13.2 cuda-nvcc-impl=13.2 cuda-nvrtc=13.2 cuda-nvdisasm=13.2; then
    export PATH=$PTXSPEC_TOOLS/cuda-13.2/bin:$PATH
  else
    go_without "CUDA 13.2" "using the ptxas and nvcc on PATH, so minimum versions are not checked strictly"
  fi
  conda_forge nvrtc-13.4 cuda-nvrtc=13.4 ||
    go_without "NVRTC 13.4" "PTX 9.3, PTX 9.4 and sm_107 are out of reach"
}

need_site_tools() {
  debian python3-sphinx python3-myst-parser python3-sphinx-copybutton furo
}

need_test_tools() {
  need_verify_tools
  need_site_tools
  debian git ninja-build dpkg-dev man-db python3-pytest python3-hypothesis llvm-22-doc \
    mlir-22-tools libmlir-22-dev clang-tools-22 libclang-22-dev \
    chromium chromium-driver python3-selenium vim shellcheck
  conda_forge ptxas-13.0 cuda-nvcc-tools=13.0 || go_without "ptxas 13.0" "its tests are skipped"
  conda_forge ptxas-12.9 cuda-nvcc-tools=12.9 || go_without "ptxas 12.9" "its tests are skipped"
  conda_forge cuda-13.0 cuda-nvcc-impl=13.0 || go_without "nvcc 13.0" "its tests are skipped"
  conda_forge cuda-12.9 cuda-nvcc-impl=12.9 || go_without "nvcc 12.9" "its tests are skipped"
  conda_forge llvm-21 llvmdev=21 || go_without "LLVM 21" "its tests are skipped"
}

need_lint_tools() {
  debian git clang-format-22 clang-tidy-22 llvm-22-dev shellcheck mypy
  conda_forge ruff ruff && export PATH=$PATH:$PTXSPEC_TOOLS/ruff/bin
  command -v ruff >/dev/null || die "ruff is missing; it is on conda-forge"
}

need_sanitizers() {
  debian clang-22 libclang-rt-22-dev llvm-22 python3-pytest python3-hypothesis
}
