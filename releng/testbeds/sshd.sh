#!/bin/bash
# sshd.sh install DIR: installs OpenSSH without enabling its service, with a log under DIR. Needs root.
# The tests start servers of their own, on loopback.
set -euo pipefail
# shellcheck source=releng/testbeds/common.sh
. "$(dirname "$(realpath "$0")")/common.sh"
mkdir -p "$D/log"
install_missing openssh-server openssh-client
