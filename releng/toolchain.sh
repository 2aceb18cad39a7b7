# shellcheck shell=bash
# Sourced by ./batchdeck and the scripts here, with $root set: finds or installs what a build needs.
# Everything here writes to standard error only.
# shellcheck source=releng/start/find-java.sh
. "${root:?}/releng/start/find-java.sh"

maven_version=3.9.16
cache=${XDG_CACHE_HOME:-$HOME/.cache}/batchdeck

say() { echo "$*" >&2; }
die() {
  say "$*"
  exit 1
}

# try_install DEBIAN_PACKAGE RPM_PACKAGE installs one, as root or through a sudo that needs no password.
# Either way, $install_command is what a person would run.
try_install() {
  local sudo=()
  ((EUID == 0)) || sudo=(sudo -n)
  if command -v apt-get >/dev/null; then
    install_command="sudo apt-get install $1"
    [[ ${apt_updated:-} ]] || ${sudo[@]+"${sudo[@]}"} apt-get -qq update >/dev/null 2>&1 || return
    apt_updated=yes
    say "Installing $1."
    ${sudo[@]+"${sudo[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=600 \
      --no-install-recommends install "$1" </dev/null >/dev/null 2>&1
  elif command -v dnf >/dev/null; then
    install_command="sudo dnf install $2"
    ${sudo[@]+"${sudo[@]}"} dnf -q -y install "$2" </dev/null >/dev/null 2>&1
  else
    install_command="brew install $1"
    return 1
  fi
}

# need WHAT DEBIAN_PACKAGE RPM_PACKAGE, where WHAT is a command or, on Linux, a shared library.
need() {
  if [[ $1 == *.so.* ]]; then
    [[ $OSTYPE != linux* || $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p) == *"$1"* ]] && return
  else
    command -v "$1" >/dev/null && return
  fi
  try_install "$2" "$3" || die "$1 is missing. Run: $install_command"
}

need_jdk() {
  if ! find_java javac >/dev/null && ! try_install openjdk-21-jdk java-21-openjdk-devel; then
    # Some distributions, Debian 12 among them, package no JDK that is new enough.
    command -v micromamba >/dev/null || die "A JDK 21 or newer is missing. Set JAVA_HOME to one, or run: $install_command"
    say "Installing a JDK in $cache/jdk."
    micromamba create -q -y -p "$cache/jdk" -c conda-forge openjdk=21 </dev/null >&2
  fi
  JAVA_HOME=$(find_java javac) || die "A JDK 21 or newer is missing. Set JAVA_HOME to one."
  export JAVA_HOME
}

# Any Maven fetches the pinned one, so the user's own mirror and proxy settings apply.
need_maven() {
  [[ -x $cache/apache-maven-$maven_version/bin/mvn ]] && return
  need mvn maven maven
  say "Fetching Maven $maven_version."
  mkdir -p "$cache"
  local work
  work=$(mktemp -d "$cache/download.XXXXXX")
  (cd "$work" && mvn -B -q dependency:copy -DoutputDirectory=. \
    "-Dartifact=org.apache.maven:apache-maven:$maven_version:tar.gz:bin" </dev/null >log 2>&1 && tar xf ./*.tar.gz) ||
    die "Maven $maven_version could not be fetched; $work/log says why."
  [[ -d $cache/apache-maven-$maven_version ]] || mv "$work/apache-maven-$maven_version" "$cache/"
  rm -rf "$work"
}

need_toolchain() {
  need_jdk
  need_maven
}

# Reports draw their charts with Java 2D, which needs a font system even with no display.
need_report_libraries() { need libfontconfig.so.1 fontconfig fontconfig; }
need_window_libraries() { need libgtk-3.so.0 libgtk-3-0 gtk3; }

maven() { (cd "$root" && nice -n "${niceness:-0}" "$cache/apache-maven-$maven_version/bin/mvn" -B -ntp "$@" </dev/null); }

# One build at a time in a checkout. The lock is a link that names its owner, so a dead owner's lock is taken over.
lock_build() {
  local lock=$root/.build/lock owner told=
  mkdir -p "$root/.build"
  until ln -s $$ "$lock" 2>/dev/null; do
    [[ -w $root/.build ]] || die "$root/.build cannot be written, so Batchdeck cannot be built here."
    owner=$(readlink "$lock") || continue
    if ps -p "$owner" >/dev/null; then
      [[ $told ]] || say "Waiting for another build (process $owner)."
      told=yes
      sleep 1
    else
      rm -f "$lock"
    fi
  done
}
unlock_build() { [[ $(readlink "$root/.build/lock") != "$$" ]] || rm -f "$root/.build/lock"; }

# A checksum over the names and contents of everything that goes into the product.
source_checksum() {
  local sum
  sum=$(cd "$root" && find pom.xml .mvn target-platform bundles features releng/pom.xml releng/start \
    releng/org.batchdeck.product \( -name target -o -name src_test -o -name '*.tests' -o -name pom.tycho \
    -o \( -name '.*' ! -name .mvn \) \) -prune -o -type f -exec cksum {} + | LC_ALL=C sort | cksum)
  echo "${sum%% *}"
}

# Prints the folder of the product that Maven built last.
built_product() {
  local script
  script=$(find "$root/releng/org.batchdeck.product/target/products" -name find-java.sh | head -n 1)
  echo "${script%/*}"
}

# keep_product FOLDER copies that product there. Programs run from the copy, so a rebuild never takes a running
# program's jars away. Older copies go once nothing runs from them.
keep_product() {
  local old running
  running=$(ps axww -o args=)
  for old in "$root"/.build/product-*; do
    [[ $running == *"$old/"* ]] || rm -rf "$old"
  done
  [[ -d $1 ]] && return
  cp -R "$(built_product)" "$1.new" && mv "$1.new" "$1"
}
