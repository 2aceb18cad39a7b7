package org.batchdeck.connector.slurm.internal.credentials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.batchdeck.connector.slurm.internal.credentials.Edits.edit;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.CapAction;
import org.batchdeck.connector.change.Earlier;
import org.batchdeck.connector.change.Plan;
import org.batchdeck.connector.edit.CredentialKind;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Schema;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.model.Limit;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.model.Snapshot;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Transport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** What the test bed cannot be: a shared database, other settings, and hostile names. */
class CredentialPlansTest implements Transport {
    private final Map<String, String> config = new HashMap<>(Map.of(
            "ClusterName",
            "c",
            "AccountingStorageType",
            "accounting_storage/slurmdbd",
            "AccountingStorageEnforce",
            "associations,limits,qos,safe",
            "AccountingStorageTRES",
            "cpu,mem,node",
            "PriorityType",
            "priority/multifactor",
            "PriorityDecayHalfLife",
            "7-00:00:00",
            "PriorityUsageResetPeriod",
            "NONE"));
    private final Map<String, String> answers = new HashMap<>(Map.of("clusters", "c\n"));
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final Accounting slurm =
            new Accounting(this, arguments -> Call.of(arguments.toArray(String[]::new)), config);
    private final List<Credential> all = new ArrayList<>(List.of(
            new Credential("account", "root", List.of(), Map.of("qos-list", "normal")),
            new Credential("account", "lab", List.of("root"), Map.of("parent", "root", "user-jobs", "5")),
            new Credential("user", "ann", List.of("lab"), Map.of("default-account", "lab")),
            new Credential("association", "ann@lab", List.of("lab"), Map.of()),
            new Credential("qos", "normal", List.of(), Map.of())));

    @Override
    public <T> T read(Call call, Parser<T> parser) {
        String line = String.join(" ", call.arguments());
        asked.add(line);
        try {
            return parser.parse(new StringReader(answers.keySet().stream()
                    .filter(line::contains)
                    .map(answers::get)
                    .findFirst()
                    .orElse("")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void noNameWidensACommandOrArrivesChanged() {
        for (String name : List.of("", " ", "a,b", "\"\"", "''", "lab ", "-lab", "+lab", "a\nb", "l[a-z]b")) {
            for (String verb : List.of("create", "delete")) {
                for (Schema schema : List.of(Schemas.USER, Schemas.ACCOUNT, Schemas.QOS)) {
                    EditAction action = new EditAction(
                            schema,
                            Words.choose("verb", verb, EditAction.Verb.class),
                            List.of(name),
                            Map.of("account-list", "lab"));
                    assertThatThrownBy(() -> plan(action)).as(action.describe()).isInstanceOf(Fault.class);
                }
            }
        }
        for (String what : List.of(
                "account Lab",
                "account läb",
                "account a@b",
                "association Bob@lab",
                "association @lab",
                "association ann@lab/",
                "association ann@lab/GPU")) {
            assertThatThrownBy(() -> plan(edit("create " + what))).as(what).isInstanceOf(Fault.class);
        }
        for (String value : List.of(
                "description=It's", "max-jobs=4294967295", "max-tres=cpu=1", "max-tres=mem=-1", "job-tres=mem=1K")) {
            assertThatThrownBy(() -> plan(edit("modify account lab", value)))
                    .as(value)
                    .isInstanceOf(Fault.class);
        }
        answers.put("config", "Parameters = PreserveCaseUser\n");
        assertThat(lines(edit("create association Bob@AD@lab")))
                .containsExactly("add user Name=Bob@AD Account=lab Cluster=c");
    }

    @Test
    void whatSlurmWouldHalfDoIsRefusedFirst() {
        assertThat(plan(edit("modify user ann", "account-list=nowhere")).refused())
                .containsValue("There is no account nowhere.");
        assertThat(plan(edit("modify account root", "parent=lab")).refused())
                .containsValue("An account cannot be put below itself.");
        assertThat(plan(edit("modify account lab", "max-gpus=1")).refused().get("lab"))
                .contains("AccountingStorageTRES");
        assertThat(plan(edit("delete account root")).steps()).isEmpty();
    }

    @Test
    void aSharedDatabaseKeepsItsOtherClusters() {
        answers.put("clusters", "c\nother\n");
        assertThat(lines(edit("delete account lab")))
                .containsExactly("delete user where Name=ann Cluster=c", "delete account where Name=lab Cluster=c");
    }

    @Test
    void manyAccountsAreAskedForTheirCoordinatorsOnlyWhenThoseMayHaveChanged() {
        Coordinators coordinators = new Coordinators();
        Map<String, String> parents =
                IntStream.range(0, 1000).boxed().collect(Collectors.toMap(i -> "a" + i, i -> "root"));
        answers.putAll(Map.of("transactions", "1\n", "WithCoord", "a7|ann\n"));
        Supplier<List<String>> lists = () -> {
            asked.clear();
            assertThat(coordinators.read(slurm, parents)).containsEntry("a7", "ann");
            return asked.stream().filter(line -> line.contains("WithCoord")).toList();
        };
        assertThat(lists.get()).hasSize(4);
        assertThat(lists.get()).isEmpty();
        parents.put("fresh", "a7");
        assertThat(lists.get()).singleElement().asString().contains(" Name=fresh ");
        parents.put("a1", "a7");
        assertThat(lists.get()).hasSize(4);
        answers.put("transactions", "1\n25\n");
        assertThat(lists.get()).hasSize(4);
        answers.put("transactions", "");
        assertThat(lists.get()).hasSize(4);
        assertThat(lists.get()).hasSize(4);
        parents.put("Odd name", "root");
        assertThat(lists.get()).singleElement().asString().doesNotContain("Name=");
    }

    @Test
    void lostUsageIsWarnedOfUnlessTheControllerShowsThatThereIsNone() {
        assertThat(plan(edit("delete account lab")).warnings()).contains(Draft.USAGE_LOST);
        String record =
                "ClusterName=c Account=lab UserName= Partition= Priority=0 UsageRaw/Norm/Efctv=%s/0.00/0.00 Lft=2";
        answers.put("assoc_mgr", record.formatted("10.00"));
        assertThat(plan(edit("delete account lab")).warnings()).contains(Draft.USAGE_LOST);
        answers.put("assoc_mgr", record.formatted("0.00"));
        assertThat(plan(edit("delete account lab")).warnings()).doesNotContain(Draft.USAGE_LOST);
    }

    @Test
    void manyUsersTakeFewCommands() {
        String names = IntStream.range(0, 2500).mapToObj(i -> "u" + i).collect(Collectors.joining(","));
        assertThat(lines(edit("create user " + names, "account-list=lab"))).hasSize(3);
    }

    @Test
    void aCapSitsOnTheAccountWhereNothingDecaysAndNeedsSafeEnforcement() {
        CapAction cap = new CapAction(List.of("lab"), 6000L);
        config.put("PriorityDecayHalfLife", "00:00:00");
        answers.put(
                "assoc_mgr",
                "ClusterName=c Account=lab UserName= Partition= Priority=0 GrpTRESMins=cpu=N(40),mem=N(9) MaxJobs=\n");
        assertThat(lines(cap)).containsExactly("modify account where Name=lab Cluster=c set GrpTRESMins=cpu=140");
        all.set(1, new Credential("account", "lab", List.of("root"), Map.of("total-core-time", "8400")));
        assertThat(CapAction.leftTo("lab", Snapshot.EMPTY.with(Part.LIMITS, limits())))
                .isEqualTo(6000);

        config.put("AccountingStorageEnforce", "associations");
        assertThat(plan(cap).refused().get("lab")).contains("add \"safe\" to AccountingStorageEnforce");
        assertThat(limits().partial()).contains("enforces no limit");
    }

    @Test
    void anAccountsLimitPerUserLeavesOutThoseWithTheirOwn() {
        all.add(new Credential("association", "bo@lab", List.of("lab"), Map.of("user-jobs", "9")));
        assertThat(limits().value())
                .extracting(
                        Limit::hard,
                        limit -> limit.covers().stream()
                                .map(Credential.Ref::name)
                                .toList())
                .containsExactly(tuple(5.0, List.of("lab", "ann")), tuple(9.0, List.of("bo", "lab")));
    }

    @Test
    void freeTextBreaksNoRecord() {
        assertThat(Tables.texts("Welcome\na|x|y\nb|z|a||a\nb||b|o|\n|b\n", 2))
                .containsOnly(Map.entry("a", List.of("x|y\nb|z", "")), Map.entry("b", List.of("", "o|\n")));
    }

    @Test
    void everySectionFitsAFormAndEveryCommonSettingIsHeldOrExplained() {
        for (Schema schema : Schemas.ALL) {
            assertThat(schema.settings().stream()
                            .collect(Collectors.groupingBy(
                                    one -> one.description().section(), Collectors.counting()))
                            .values())
                    .allMatch(count -> count <= 9);
            assertThat(schema.settings()).extracting(Setting::id).doesNotHaveDuplicates();
            assertThat(CredentialSetting.values())
                    .allMatch(one -> CredentialKind.KEEPABLE.contains(one)
                            || schema.setting(one.id()).isPresent()
                                    != schema.lacking().containsKey(one));
        }
    }

    @Test
    @EnabledIfEnvironmentVariable(
            named = "BATCHDECK_SHARED_DATA",
            matches = ".+",
            disabledReason = "../shared/data is absent")
    void aRealSitesQosReadWhole() throws IOException {
        Path file = Path.of(System.getenv("BATCHDECK_SHARED_DATA"), "slurm-live", "gcm-sacctmgr-qos.txt");
        List<List<String>> rows = Files.readAllLines(file).stream()
                .map(line -> List.of(line.split("\\|", -1)))
                .toList();
        List<Integer> asked = Stream.concat(
                        Stream.of("Name", "Flags", "PreemptMode"), Fields.options(Fields.OF_QOS).stream())
                .map(option -> option.replace("PerUser", "PU")
                        .replace("PerAccount", "PA")
                        .replace("PerJob", "")
                        .replace("SubmitJobs", "Submit")
                        .replace("Threshold", "Thres"))
                .map(rows.getFirst()::indexOf)
                .toList();
        answers.put(
                "Name,Flags",
                rows.stream()
                        .skip(1)
                        .map(row -> asked.stream()
                                .map(at -> at < 0 ? "" : row.get(at))
                                .collect(Collectors.joining("|", "", "\n")))
                        .collect(Collectors.joining()));
        Reading<List<Credential>> read = CredentialReader.read(slurm, new Coordinators(), () -> null, Instant.EPOCH);
        assertThat(read.partial()).isNull();
        assertThat(read.value())
                .hasSize(5)
                .last()
                .extracting(Credential::settings)
                .isEqualTo(Map.of(
                        "priority",
                        "10",
                        "cost",
                        "1",
                        "preempts",
                        "lowest",
                        "flags",
                        "over-partition-qos",
                        "max-cores",
                        "16384",
                        "max-gpus",
                        "512",
                        "max-tres",
                        "mem=115200G"));
    }

    private Reading<List<Limit>> limits() {
        return LimitReader.read(slurm, Reading.of(all, Instant.EPOCH), List::of, Instant.EPOCH);
    }

    private List<String> lines(Action action) {
        return plan(action).steps().stream()
                .map(step -> String.join(" ", step.call().arguments()).replace("sacctmgr --immediate ", ""))
                .toList();
    }

    private Plan plan(Action action) {
        return new CredentialPlans()
                .plan(
                        slurm,
                        new CredentialPlans.Controller(
                                List::of, List::of, (jobs, before) -> new Plan(List.of(), List.of())),
                        action,
                        Snapshot.EMPTY.with(Part.CREDENTIALS, Reading.of(all, Instant.EPOCH)),
                        Earlier.NOTHING);
    }
}
