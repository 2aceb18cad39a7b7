#!/bin/sh
# Adds 20,000 users in 2,000 accounts under 40 departments to a private bed of slurm.sh, each with a limit, and 200 coordinators.
# They go straight into the database, since sacctmgr would take many minutes. The controller does not hear of them.
set -eu
sql="${1:?usage: slurm-users.sh DIR}/bin/sql"
edge=$("$sql" -N slurm_acct_db -e 'select rgt from bed_assoc_table where lft = 1')
awk -v edge="$edge" '
function association(user, account, parent, left, cores) {
  printf "insert into bed_assoc_table (creation_time, is_def, user, acct, parent_acct, lft, rgt, grp_tres)"
  printf " values (1, %d, \"%s\", \"%s\", \"%s\", %d, %d, \"1=%d\");\n", user != "", user, account, parent, left, edge++, cores
  if (user != "") printf "insert into user_table (creation_time, name) values (1, \"%s\");\n", user
  else printf "insert into acct_table (creation_time, name, description, organization) values (1, \"%s\", \"\", \"\");\n", account
}
BEGIN {
  print "begin;"
  for (d = 0; d < 40; d++) {
    department = edge++
    for (a = 50 * d; a < 50 * d + 50; a++) {
      account = edge++
      for (u = 10 * a; u < 10 * a + 10; u++) association("v" u, "a" a, "", edge++, 16)
      association("", "a" a, "d" d, account, 100)
      if (a % 10 == 0) printf "insert into acct_coord_table (creation_time, acct, user) values (1, \"a%d\", \"v%d\");\n", a, 10 * a
    }
    association("", "d" d, "root", department, 2000)
  }
  printf "update bed_assoc_table set rgt = %d where lft = 1; commit; analyze table bed_assoc_table;\n", edge
}' | "$sql" slurm_acct_db >/dev/null
