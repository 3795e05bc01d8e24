# shellcheck shell=bash disable=SC2154
# Sourced, with $root set, by the scripts that draw beside other renderers.

# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"

wants_three=false

need_three() {
  wants_three=true
  have npm || need npm npm
  have chromium || need Chromium chromium
}

# build GOAL OPTION...: installs what was needed, runs Maven, and sets $classpath.
build() {
  need_jdk
  need_egl
  have wget || need_curl
  install_missing || exit 1
  use_jdk || fail 'This needs a JDK, version 17 or newer.'
  if $wants_three && [[ ! $root/scripts/peers/node_modules -nt $root/scripts/peers/package-lock.json ]]; then
    (cd "$root/scripts/peers" && npm ci --silent --ignore-scripts >&2)
  fi
  say 'Building.'
  (cd "$root" && ./mvnw -B -q "$@" dependency:build-classpath -Dmdep.outputFile=target/bench.classpath </dev/null >&2)
  classpath=$root/target/test-classes:$root/target/classes:$(<"$root/target/bench.classpath")
}

# run_tool CLASS ARGUMENT...: builds, and runs a class of the package bench.
run_tool() {
  build test-compile
  exec java -Dproject="$root" -cp "$classpath" "dev.diorama.bench.$1" "${@:2}"
}
