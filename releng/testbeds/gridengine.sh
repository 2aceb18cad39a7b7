#!/bin/bash
# A private Grid Engine cluster (Debian's packages) for tests. Needs root.
#   gridengine.sh up DIR       install what is missing, start what is not running
#   gridengine.sh down DIR     stop it (state under DIR is kept)
#   gridengine.sh stop DIR D   stop one daemon, qmaster or execd-n1; "up" starts it again
#   gridengine.sh env DIR      print a PATH line: eval "$(gridengine.sh env DIR)"
# The daemons listen on every address and know a host by its source address, so the master and
# each execution host get their own network namespace, joined by a bridge with no way out.
# They share a private view of /etc, so their users and names never reach the real machine.
# DIR/bin holds one wrapper per command, and for id and printenv; BED_USER=alice runs it as that user.
# DIR/bin/inside runs any command on the master. DIR must be reachable by all users.
# DIR/bin/bed VERB [ARGUMENT] is this script for that DIR.
# The name "spare" resolves, for a host that has yet to arrive.
# Read at the first "up": BED_NODES (default 2, at most 200).
set -euo pipefail
self=$(realpath "$0")
# shellcheck source=releng/testbeds/common.sh
. "$(dirname "$self")/common.sh"

write_config() {
  local n=${BED_NODES:-2} i=42000 u common=$D/root/default/common
  mkdir -p "$D/etc" "$common" "$D"/spool/{qmaster/job_scripts,db,execd}
  install -d -m 1777 "$D/work"
  cp /etc/passwd /etc/group "$D/etc/"
  echo 'hpc:x:42000:' >>"$D/etc/group"
  for u in alice bob carol; do i=$((i + 1)); echo "$u:x:$i:42000::$D/work:/bin/bash" >>"$D/etc/passwd"; done
  printf '%s: files\n' passwd group hosts services protocols >"$D/etc/nsswitch.conf"
  { echo '127.0.0.1 localhost'; echo '10.77.0.1 head'; echo '10.77.0.254 spare'; for i in $(seq "$n"); do echo "10.77.0.$((i + 1)) n$i"; done; } >"$D/etc/hosts"
  for u in bin lib qmon util utilbin; do ln -sfn "/var/lib/gridengine/$u" "$D/root/$u"; done
  echo head >"$common/act_qmaster"
  sed -e 's|^admin_user.*|admin_user none|' -e "s|^spooling_params.*|spooling_params $D/spool/db|" \
    -e "s|^qmaster_spool_dir.*|qmaster_spool_dir $D/spool/qmaster|" /usr/share/gridengine/default-bootstrap >"$common/bootstrap"
  sed -e "s|^execd_spool_dir.*|execd_spool_dir $D/spool/execd|" -e 's|^mailer.*|mailer /bin/true|' \
    -e 's|^administrator_mail.*|administrator_mail none|' -e 's|^load_report_time.*|load_report_time 00:00:01|' \
    -e 's|^login_shells.*|login_shells none|' -e 's|^reporting_params.*|reporting_params accounting=true reporting=true flush_time=00:00:01 joblog=true sharelog=00:00:00|' \
    /usr/share/gridengine/default-configuration >"$D/global.conf"
  echo "$n" >"$D/shape"
}

open_namespace() {
  alive holder && return 0
  rm -f "$D"/run/ready*
  spawn holder unshare --net --uts --mount --propagation slave sh -ec "
    ip link set lo up; hostname head
    ip link add hub type bridge; ip addr add 10.77.0.1/24 dev hub; ip link set hub up
    mount -t overlay overlay -o lowerdir=$D/etc:/etc /etc
    touch $D/run/ready; exec sleep infinity"
  await namespace test -e "$D/run/ready"
  cat >"$D/bin/inside" <<END
#!/bin/sh
[ "\$(readlink /proc/$(pid_of holder)/ns/net)" = "$(readlink "/proc/$(pid_of holder)/ns/net")" ] || { echo "the test cluster is down" >&2; exit 1; }
export SGE_ROOT=$D/root SGE_CELL=default SGE_ARCH=$(/usr/share/gridengine/util/arch) SGE_QMASTER_PORT=16444 SGE_EXECD_PORT=16445
[ -z "\$BED_USER" ] || set -- setpriv --reuid "\$BED_USER" --regid hpc --clear-groups env -u BED_USER USER="\$BED_USER" LOGNAME="\$BED_USER" HOME=$D/work "\$@"
PATH=$D/direct:/usr/sbin:/usr/bin exec nsenter -t $(pid_of holder) -n -u -m --wdns="\$PWD" "\$@"
END
  local c
  for c in id printenv qacct qalter qconf qdel qhold qhost qmod qping qquota qrdel qresub qrls qrstat qrsub qselect qstat qsub sge_share_mon; do
    printf '#!/bin/sh\nexec %s/bin/inside %s "$@"\n' "$D" "$c" >"$D/bin/$c"
    # Debian's own wrapper works out SGE_ARCH at each call, which takes longer than the command.
    [[ $c != [qs]* ]] || ln -sf "/usr/lib/gridengine/$c" "$D/direct/$c"
  done
  cat >"$D/bin/bed" <<END
#!/bin/sh
verb=\$1; shift
exec "$self" "\$verb" $D "\$@"
END
  chmod 755 "$D"/bin/*
}

make_spool() {
  local lib=/usr/lib/gridengine res=/usr/share/gridengine/util/resources
  inside $lib/spoolinit berkeleydb libspoolb "$D/spool/db" init
  inside $lib/spooldefaults configuration "$D/global.conf"
  inside $lib/spooldefaults complexes $res/centry
  inside $lib/spooldefaults usersets $res/usersets
  inside $lib/spooldefaults managers root
}

seed() {
  local t=$D/run/object hosts pe
  hosts=$(seq -s ' ' -f n%g "$1")
  inside qconf -as head
  inside qconf -ah "${hosts// /,}"
  printf 'group_name @allhosts\nhostlist %s\n' "$hosts" >"$t"; inside qconf -Ahgrp "$t"
  for pe in smp:\$pe_slots mpi:\$round_robin pair:2; do
    printf '%s\n' "pe_name ${pe%:*}" 'slots 999' 'user_lists NONE' 'xuser_lists NONE' 'start_proc_args NONE' 'stop_proc_args NONE' \
      "allocation_rule ${pe#*:}" 'control_slaves FALSE' 'job_is_first_task TRUE' 'urgency_slots min' 'accounting_summary FALSE' 'qsort_args NONE' >"$t"
    inside qconf -Ap "$t"
  done
  # Memory is counted for each slot, and GPUs once for each job.
  { inside qconf -sc | awk '$1 == "mem_free" {$6 = "YES"} 1'; printf '%s\n' 'gpu gpu INT <= YES JOB 0 0' 'ssd ssd BOOL == YES NO 0 0'; } >"$t"; inside qconf -Mc "$t"
  inside qconf -sq | sed -e 's|^qname.*|qname all.q|; s|^hostlist.*|hostlist @allhosts|; s|^slots.*|slots 4|; s|^pe_list.*|pe_list smp mpi pair|' \
    -e 's|^load_thresholds.*|load_thresholds NONE|; s|^shell .*|shell /bin/sh|' >"$t"; inside qconf -Aq "$t"
  sed -i 's|^qname.*|qname short.q|; s|^hostlist.*|hostlist n1|; s|^slots.*|slots 2|; s|^h_rt.*|h_rt 0:30:0|; s|^seq_no.*|seq_no 1|' "$t"; inside qconf -Aq "$t"
  inside qconf -ssconf | sed -e 's|^schedule_interval.*|schedule_interval 0:0:1|; s|^schedd_job_info.*|schedd_job_info true|' \
    -e 's|^job_load_adjustments.*|job_load_adjustments NONE|; s|^max_reservation.*|max_reservation 20|' >"$t"; inside qconf -Msconf "$t"
  printf 'name physics\noticket 0\nfshare 100\nacl NONE\nxacl NONE\n' >"$t"; inside qconf -Aprj "$t"
  inside qconf -au alice arusers
  printf 'name secret\noticket 0\nfshare 0\nacl arusers\nxacl NONE\n' >"$t"; inside qconf -Aprj "$t"
  inside qconf -mattr exechost complex_values gpu=2 n1
  inside qconf -mattr exechost complex_values ssd=true,mem_free=8G n2
}

start_host() {
  local i=$1 p
  if ! alive "host-n$i"; then
    rm -f "$D/run/ready$i"
    spawn "host-n$i" "$D/bin/inside" unshare --net --uts sh -ec "ip link set lo up; hostname n$i; touch $D/run/ready$i; exec sleep infinity"
    await "host n$i" test -e "$D/run/ready$i"
    p=$(pid_of "host-n$i")
    inside sh -ec "ip link add v$i type veth peer name eth0 netns $p; ip link set v$i master hub up"
    nsenter -t "$p" -n sh -ec "ip addr add 10.77.0.$((i + 1))/24 dev eth0; ip link set eth0 up"
    # A job's processes are known by an extra group id. All hosts share one kernel, so each needs
    # its own range, or the end of one host's job kills a job on another.
    echo "gid_range $((100000 + p * 100))-$((100099 + p * 100))" >"$D/run/n$i"
    inside sh -c "qconf -Aconf $D/run/n$i || qconf -Mconf $D/run/n$i" >>"$D/log/seed.out" 2>&1
  fi
  spawn "execd-n$i" "$D/bin/inside" nsenter -t "$(pid_of "host-n$i")" -n -u env SGE_ND=1 sge_execd
}

all_hosts_answer() { local s; s=$(inside qstat -f -xml) && grep -q '<Queue-List>' <<<"$s" && ! grep -q '<state>[a-zA-Z]*u' <<<"$s"; }

up() {
  local n i
  [ $EUID -eq 0 ] || die "The Grid Engine test bed needs root."
  mkdir -p "$D"/{bin,direct,run,log}
  # Keep the package from setting up a machine-wide cluster; mailutils stands in for a mail server.
  [ -e /usr/share/gridengine/default-bootstrap ] || echo 'gridengine-common shared/gridengineconfig boolean false' | debconf-set-selections
  install_missing gridengine-master gridengine-exec gridengine-client mailutils iproute2
  [ -e "$D/shape" ] || write_config
  read -r n <"$D/shape"
  unset BED_USER
  cd "$D"
  open_namespace
  [ -e "$D/spool/made" ] || { make_spool >"$D/log/spool.out" 2>&1; touch "$D/spool/made"; }
  spawn qmaster "$D/bin/inside" env SGE_ND=1 sge_qmaster
  await qmaster inside qconf -sm
  [ -e "$D/seeded" ] || { seed "$n" >"$D/log/seed.out" 2>&1; touch "$D/seeded"; }
  for i in $(seq "$n"); do start_host "$i"; done
  await "execution hosts" all_hosts_answer
  echo "Grid Engine is up in $D after $SECONDS s"
}

down() {
  local f h ns p daemons=()
  for f in "$D"/run/execd-*.id; do daemons+=("$(basename "$f" .id)"); done
  halt "${daemons[@]}" qmaster
  # What is left in our own namespaces is the jobs that our daemons started.
  for f in "$D"/run/host-*.id "$D/run/holder.id"; do
    h=$(basename "$f" .id)
    if alive "$h" && ns=$(readlink "/proc/$(pid_of "$h")/ns/net") && [ "$ns" != "$(readlink /proc/self/ns/net)" ]; then
      for p in /proc/[0-9]*; do
        if [ "$(readlink "$p/ns/net" 2>/dev/null)" = "$ns" ]; then kill -9 "${p#/proc/}" 2>/dev/null || true; fi
      done
    fi
    rm -f "$f"
  done
  echo "Grid Engine in $D is down"
}

case $1 in
  up) up ;;
  down) down ;;
  stop)
    [[ ${3:-} =~ ^(qmaster|execd-n[0-9]+)$ ]] || die "Name qmaster, or an execd such as execd-n1." 2
    halt "$3"
    ;;
  env) echo "export PATH=$D/bin:\$PATH" ;;
  *) die "usage: $0 up|down|stop|env DIR" 2 ;;
esac
