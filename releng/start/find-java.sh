# shellcheck shell=bash
# find_java TOOL prints the home of a Java 21 or newer that has bin/TOOL, or fails.
# It reads each candidate's "release" file, which is far quicker than starting it.
find_java() {
  local tool=$1 on_path home line
  on_path=$(command -v "$tool") && on_path=$(readlink -f "$on_path")
  for home in "${JAVA_HOME:-}" "${on_path%/bin/*}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/*jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* \
    "${XDG_CACHE_HOME:-${HOME:-}/.cache}"/batchdeck/jdk/lib/jvm; do
    [[ -n $home && -x $home/bin/$tool && -r $home/release ]] || continue
    while read -r line; do
      if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]] && ((BASH_REMATCH[1] >= 21)); then
        echo "$home"
        return
      fi
    done <"$home/release"
  done
  return 1
}
