package org.batchdeck.connector.slurm.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.config.ConfigFile;
import org.batchdeck.connector.model.NodeSetting;
import org.batchdeck.connector.model.QueueSetting;
import org.batchdeck.connector.model.SchedulerSetting;
import org.batchdeck.connector.setting.Setting;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits of slurm.conf as sites write it. */
class SlurmConfTest {
    private static final String MAIN = """
        ClusterName=alpha  # ours
        #MinJobAge=1
        schedulerparameters=defer,\\
        bf_interval=10 MinJobAge = 20
        include %c-nodes.conf
        NodeSet=thin Nodes=n[01-04]
        PartitionName=DEFAULT MaxTime=1-0 Shared=FORCE
        PartitionName=batch \\  # the main one
            Nodes=thin MaxTime=60 \\
            Priority=5
        partitionname=old Nodes=n[02,05] # goes soon""";
    private static final String NODES = """
        NodeName=DEFAULT Weight=10
        NodeName=n[01-05] NodeAddr=10.0.0.[11-15] Port=7001-7005 Feature=ib # rack 1
        """;

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void changesOnlyWhatItMust(String end) {
        SlurmConf conf = new SlurmConf(
                file("/etc/slurm.conf", MAIN, end),
                (name, cluster) -> List.of(file(name.replace("%c", cluster), NODES, end)));
        PartitionLines partitions = new PartitionLines(conf, List.of());
        Stanza batch = conf.partition("batch").orElseThrow();
        assertThat(conf.edits()).isEmpty();
        assertThat(partitions.has(batch, key(PartitionKeys.ALL, "oversubscribe"), "force:4"))
                .isTrue();
        assertThat(partitions.has(batch, key(PartitionKeys.ALL, "priority-tier"), "5"))
                .isTrue();

        Stanza some = conf.stanzas(SlurmConf.NODE).getFirst().apart(Set.of("n02", "n03"));
        some.set(NodeKeys.WEIGHT, "", "");
        some.set(NodeKeys.FEATURES, "", "");
        partitions.set(batch, PartitionKeys.LIMIT, "");
        partitions.set(batch, PartitionKeys.HOSTS, "n[01-05]");
        conf.partition("old").orElseThrow().remove();
        partitions.set(conf.add(SlurmConf.PARTITION, "new"), PartitionKeys.LIMIT, "86400");
        conf.setGlobal(
                "SchedulerParameters",
                key(ControllerKeys.ALL, "backfill-interval").within(conf.global("SchedulerParameters"), "45"));
        conf.setGlobal("MinJobAge", "");
        conf.setGlobal("MailProg", "/opt/my mail");

        assertThat(conf.edits())
                .extracting(edit -> edit.after().text())
                .containsExactly("""
            NodeName=DEFAULT Weight=10
            NodeName=n[01,04-05] NodeAddr=10.0.0.[11,14-15] Port=[7001,7004-7005] Feature=ib # rack 1
            NodeName=n[02-03] NodeAddr=10.0.0.[12-13] Port=[7002-7003] Weight=1
            """.replace("\n", end), """
            ClusterName=alpha  # ours
            #MinJobAge=1
            schedulerparameters=defer,bf_interval=45\\

            MailProg="/opt/my mail"
            include %c-nodes.conf
            NodeSet=thin Nodes=n[01-04]
            PartitionName=DEFAULT MaxTime=1-0 Shared=FORCE
            PartitionName=batch \\  # the main one
                Nodes=thin,n05 MaxTime=UNLIMITED \\
                Priority=5
            PartitionName=new
            # goes soon""".replace("\n", end));
        assertThat(conf.whole().text()).contains("NodeName=DEFAULT").doesNotContain("include");
        assertThat(partitions.hazard()).isEmpty();
        some.remove();
        partitions.set(batch, PartitionKeys.HOSTS, "n[01-02]");
        assertThat(partitions.hazard()).get().asString().contains("batch", "n02");
    }

    @ParameterizedTest
    @CsvSource({"30,1800", "0:90,120", "1:00:00,3600", "2-0,172800", "1-02:30,95400", "infinite,''"})
    void readsEveryFormOfATimeLimit(String text, String seconds) {
        assertThat(Notation.LIMIT.read(text)).isEqualTo(seconds);
    }

    @Test
    void everyCommonSettingIsThereOrHasItsReason() {
        Map.of(
                        NodeKeys.SCHEMA,
                        NodeSetting.values(),
                        PartitionKeys.SCHEMA,
                        QueueSetting.values(),
                        ControllerKeys.SCHEMA,
                        SchedulerSetting.values())
                .forEach((schema, common) -> Stream.<Setting>of(common)
                        .forEach(setting -> assertThat(
                                        schema.setting(setting.id()).isPresent())
                                .as(setting.id())
                                .isNotEqualTo(schema.lacking().containsKey(setting))));
    }

    private static ConfigFile file(String path, String text, String end) {
        return new ConfigFile(path, text.replace("\n", end), StandardCharsets.UTF_8);
    }

    private static Key key(List<Key> keys, String id) {
        return keys.stream().filter(key -> key.id().equals(id)).findFirst().orElseThrow();
    }
}
