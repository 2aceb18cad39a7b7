#!/bin/bash
# prometheus.sh install DIR: installs Prometheus without enabling its service, with a log under DIR. Needs root.
# The test starts a server of its own, on loopback.
set -euo pipefail
# shellcheck source=releng/testbeds/common.sh
. "$(dirname "$(realpath "$0")")/common.sh"
mkdir -p "$D/log"
install_missing prometheus
