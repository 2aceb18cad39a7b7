package org.batchdeck.organization.internal.access;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.batchdeck.connector.dataset.Dataset;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.LiveDataset;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.model.Snapshot;
import org.osgi.service.component.annotations.Component;

/** The datasets of the access and limits audit. */
public final class AuditDatasets {
    private static final int CELL = 82;

    private AuditDatasets() {}

    @Component(service = Dataset.class)
    public static final class Audiences extends LiveDataset<Audience> {
        private static final Parameter KIND = new Parameter(
                "kind", "Only the queues, or only the QoS.", "all", List.of("all", Credential.QUEUE, Credential.QOS));

        @Override
        public String id() {
            return "access-summary";
        }

        @Override
        public String description() {
            return "Who may use each queue and QoS.";
        }

        @Override
        public List<Parameter> parameters() {
            return List.of(KIND);
        }

        @Override
        public Set<Part<?>> parts() {
            return Rights.PARTS;
        }

        @Override
        protected List<Field<Audience>> fields() {
            return Stream.<Field<Audience>>of(
                            Field.of(
                                    "credential",
                                    "Credential",
                                    Unit.TEXT,
                                    one -> one.target().words()),
                            Field.of(
                                    "name",
                                    "Name",
                                    Unit.TEXT,
                                    one -> one.target().name()),
                            Field.of("rule", "Admits", Unit.TEXT, Audience::rule),
                            Field.of("users", "Users", Unit.COUNT, Audience::users),
                            Field.of("perhaps", "Perhaps", Unit.COUNT, Audience::perhaps),
                            Field.of(
                                    "accounts",
                                    "Accounts",
                                    Unit.COUNT,
                                    one -> one.accounts().size()),
                            Field.of("first-accounts", "Such as", Unit.TEXT, one -> few(one.accounts())),
                            Field.of("account-names", "Their names", Unit.LIST, Audience::accounts))
                    .map(Field::notAdditive)
                    .toList();
        }

        @Override
        protected List<Audience> rows(Snapshot snapshot, Request oneCluster) {
            String kind = KIND.in(oneCluster);
            return Audience.of(new Rights(snapshot)).stream()
                    .filter(one -> kind.equals(KIND.fallback())
                            || kind.equals(one.target().kind()))
                    .toList();
        }
    }

    @Component(service = Dataset.class)
    public static final class Found extends LiveDataset<Findings.Finding> {
        @Override
        public String id() {
            return "access-findings";
        }

        @Override
        public String description() {
            return "What deserves a look: users with no account, empty accounts, credentials with no limit, and the like.";
        }

        @Override
        public Set<Part<?>> parts() {
            return Set.of(Part.CREDENTIALS, Part.QUEUES, Part.LIMITS);
        }

        @Override
        protected List<Field<Findings.Finding>> fields() {
            return List.of(
                    Field.of("finding", "Finding", Unit.TEXT, Findings.Finding::what),
                    Field.of("count", "Count", Unit.COUNT, one -> one.of().size()),
                    Field.of(
                            "first",
                            "Such as",
                            Unit.TEXT,
                            one -> few(
                                    one.of().stream().map(Credential.Ref::name).toList())),
                    Field.of(
                            "credentials",
                            "Credentials",
                            Unit.LIST,
                            one -> one.of().stream().map(Credential.Ref::words).toList()));
        }

        @Override
        protected List<Findings.Finding> rows(Snapshot snapshot, Request oneCluster) {
            return Findings.of(new Rights(snapshot), snapshot.find(Part.LIMITS).orElse(null));
        }
    }

    /** As many whole names as a report's cell takes. */
    private static String few(List<String> names) {
        int count = 0;
        for (int letters = 0; count < names.size() && letters + names.get(count).length() <= CELL; count++) {
            letters += names.get(count).length() + 2;
        }
        int shown = Math.min(names.size(), Math.max(1, count));
        return String.join(", ", names.subList(0, shown))
                + (shown == names.size() ? "" : String.format(Locale.ROOT, " and %,d more", names.size() - shown));
    }
}
