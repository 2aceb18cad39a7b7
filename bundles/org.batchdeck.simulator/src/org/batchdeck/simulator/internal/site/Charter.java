package org.batchdeck.simulator.internal.site;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.policy.Policy;

/** The organization and the policy with which the demo begins. */
final class Charter {
    // kind, name, and settings in their normal form; a line that starts with a space goes on
    private static final String TABLE = """
        account university qos-list=debug,high,low,normal default-qos=normal share=100
        account natural-sciences parent=university qos-list=debug,high,long,low,normal share=52 coordinators=phys01
        account life-sciences parent=university share=14 coordinators=bio01
        account technology parent=university share=31 coordinators=eng01
        account social-sciences parent=university share=3 share-kind=floor priority=60 default-queue=shared
        account chemistry parent=natural-sciences share=22 soft-cores=13000 max-cores=16000 coordinators=chem01,chem07
        account physics parent=natural-sciences share=12 max-nodes-held=240 coordinators=phys01
        account astronomy parent=natural-sciences share=7 soft-cores=5000
        account climate parent=natural-sciences share=11 share-kind=floor priority=30
         qos-list=debug,high,low,normal,urgent coordinators=clim01
        account genomics parent=life-sciences share=10 soft-jobs=150 max-jobs=200 coordinators=bio02
        account neuroscience parent=life-sciences share=4 soft-gpus=32 max-gpus=48
        account machine-learning parent=technology share=6 share-kind=cap soft-gpus=140 max-gpus=152
         coordinators=ml01
        account materials parent=technology share=12 qos-list=debug,high,long,low,normal
        account engineering parent=technology share=13 soft-cores=6000 max-cores=9000
        account economics parent=social-sciences share=3 soft-jobs=80 max-jobs=100 coordinators=econ01
        account teaching parent=university share=2000 share-kind=absolute qos-list=debug,low,normal,scavenger
         queue-list=shared,short default-queue=short max-cores=256 max-core-time=7200000 coordinators=chem01
        group chem share=25
        group ml share=8 share-kind=cap
        group econ soft-cores=400
        user chem07 level=administrator share=10 soft-jobs=110 max-jobs=140
        user chem01 account-list=chemistry,teaching level=operator
        user chem04 account-list=chemistry,materials
        user phys01 account-list=astronomy,physics level=operator
        user phys03 account-list=physics,teaching
        user bio02 account-list=genomics,machine-learning
        user bio05 max-jobs=40
        user neuro01 account-list=machine-learning,neuroscience
        user ml01 max-gpus=64
        user ml04 max-gpus=28
        user eng01 account-list=engineering,teaching level=administrator
        user eng03 max-jobs=14
        user mat02 max-cores=768
        user clim01 priority=120
        user econ02 qos-list=debug,high,low,normal,scavenger
        qos normal share=70 wait-target=43200 reserve-after=3600 cost=1 use-cost=1
        qos high share=10 share-kind=cap wait-weight=1 wait-target=7200 expansion-weight=10 expansion-target=1.5
         cost=2 use-cost=2 flags=deadline,user-reservations soft-cores=4000 max-cores=6000
        qos low cost=0.5 use-cost=0.5 flags=preemptee
        qos long share=12 share-kind=cap expansion-target=2 cost=1 max-nodes-held=100
        qos debug wait-target=300 cost=1 max-jobs=32
        qos urgent max-wall-time=21600 wait-target=60 preempt-after=300 preempt-at-expansion=1.1 enter-after=600
         enter-at-expansion=1.2 reserve-at-expansion=1 cost=4 use-cost=4 max-cores=2048
         flags=always-reserve,next-to-run,preemptor,ignore-limits
        qos scavenger max-wall-time=86400 priority=-1440 cost=0 flags=no-reservation,preemptee
        queue gpu share=8 soft-jobs=160
        queue long share=12 share-kind=cap
        """;

    /** A point of priority is a minute of waiting. Wide jobs get some, as they find room less easily. */
    private static final String POLICY = """
            defer-starts=3 priority=moab priority-period=900 fair-share-metric=pe fair-share-decay=0.8
            expansion-weight=5 expansion-cap=20 deadline-weight=2 queue-time-target-weight=1 expansion-target-weight=1
            user-weight=1 group-weight=1 account-weight=1 queue-weight=1 qos-weight=1 nodes-weight=5
            user-share-weight=5 group-share-weight=5 account-share-weight=20 account-share-cap=25 queue-share-weight=2 qos-share-weight=2
            multifactor-age=1000 multifactor-fair-share=10000 multifactor-size=500 multifactor-partition=1000 multifactor-qos=5000
            """;

    private Charter() {}

    static Policy policy() {
        return new Policy(Collections.unmodifiableMap(values(POLICY.strip().split("[ \n]"), 0)), Map.of());
    }

    static Organization of(List<User> users) {
        Organization organization = new Organization();
        Map<String, String> members = new HashMap<>();
        for (User user : users) {
            organization.put(
                    Credential.USER,
                    user.login(),
                    Map.of(
                            CredentialSetting.ACCOUNT_LIST.id(), user.account(),
                            CredentialSetting.DEFAULT_ACCOUNT.id(), user.account()));
            String before = members.get(user.group());
            members.put(user.group(), before == null ? user.login() : before + "," + user.login());
        }
        for (Map.Entry<String, String> group : members.entrySet()) {
            organization.put(
                    Credential.GROUP, group.getKey(), Map.of(CredentialSetting.MEMBERS.id(), group.getValue()));
        }
        for (Qos qos : Qos.values()) {
            organization.put(
                    Credential.QOS,
                    qos.word(),
                    Map.of(
                            Organization.WALL_TIME.id(), Long.toString(qos.limitSeconds()),
                            CredentialSetting.PRIORITY.id(), Long.toString(qos.priority())));
        }
        for (String line : TABLE.replace("\n ", " ").split("\n")) {
            String[] cells = line.split(" ");
            organization.put(cells[0], cells[1], values(cells, 2));
        }
        return organization;
    }

    private static Map<String, String> values(String[] cells, int from) {
        Map<String, String> values = new TreeMap<>();
        for (int at = from; at < cells.length; at++) {
            String[] pair = cells[at].split("=");
            values.put(pair[0], pair[1]);
        }
        return values;
    }
}
