package org.batchdeck.diagnostics.internal.trigger;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.model.JobState;
import org.batchdeck.connector.model.NodeState;
import org.batchdeck.connector.model.ReservationState;
import org.batchdeck.connector.model.Status;
import org.batchdeck.connector.rule.Finding;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.diagnostics.internal.alert.Alert;
import org.jspecify.annotations.Nullable;

/** What create, start, end and failure mean for one row of each table. */
record RowEvents(Trigger trigger, Table table, int row, Map<String, Integer> columns) {
    private static final int LONGEST_VALUE = 1000;
    private static final Set<JobState> FAILURES =
            Set.of(JobState.FAILED, JobState.TIMEOUT, JobState.OUT_OF_MEMORY, JobState.NODE_FAIL);
    private static final Set<NodeState> IN_SERVICE =
            Set.of(NodeState.IDLE, NodeState.MIXED, NodeState.ALLOCATED, NodeState.ASLEEP);

    /** @throws Fault as bad input, when a filter does not suit the table */
    static List<Event> of(Trigger trigger, Table all) {
        Table table = filtered(trigger, TriggerSetting.THRESHOLD, matching(trigger, all));
        Map<String, Integer> columns = new HashMap<>();
        table.columns()
                .forEach(column -> columns.put(column.id(), table.columns().indexOf(column)));
        if (trigger.on() == Trigger.On.SCHEDULER
                && trigger.at() == Trigger.At.THRESHOLD
                && Boolean.FALSE.equals(all.value(0, SchedulerRow.ANSWERS))) {
            throw Fault.failed(String.valueOf(all.value(0, "failure")));
        }
        return IntStream.range(0, table.size())
                .mapToObj(row -> new RowEvents(trigger, table, row, columns).event())
                .flatMap(Optional::stream)
                .toList();
    }

    static Table matching(Trigger trigger, Table all) {
        return filtered(trigger, TriggerSetting.MATCH, all);
    }

    /** Whoever types a time and whoever runs the trigger may be in different zones. */
    private static Table filtered(Trigger trigger, TriggerSetting filter, Table all) {
        try {
            return Filter.apply(trigger.text(filter), all, ZoneOffset.UTC);
        } catch (Fault fault) {
            throw filter.refusal(fault.sentence());
        }
    }

    private Optional<Event> event() {
        return switch (trigger.on()) {
            case JOB -> value("state") instanceof JobState state ? ofJob(state) : Optional.empty();
            case RESERVATION -> ofReservation();
            case NODE -> ofNode();
            case ALERT -> ofAlert();
            case SCHEDULER ->
                state(
                        switch (trigger.at()) {
                            case START -> Boolean.TRUE.equals(value(SchedulerRow.ANSWERS));
                            case FAILURE -> Boolean.FALSE.equals(value(SchedulerRow.ANSWERS));
                            case END -> Boolean.TRUE.equals(value(SchedulerRow.PAUSED));
                            case CREATE, THRESHOLD -> true;
                        },
                        trigger.at() == Trigger.At.FAILURE || trigger.at() == Trigger.At.THRESHOLD
                                ? Event.NEVER
                                : null);
        };
    }

    private Optional<Event> ofJob(JobState state) {
        boolean ahead = trigger.offset().isNegative();
        return switch (trigger.at()) {
            case CREATE ->
                value("restarts") instanceof Number restarts && restarts.intValue() > 0
                        ? Optional.empty()
                        : at(Event.Nature.PAST, time("submit"));
            case START ->
                state == JobState.PENDING
                        ? at(Event.Nature.FORECAST, ahead ? time("expected-start") : null)
                        : at(Event.Nature.PAST, ahead || (state.ended() && neverRan()) ? null : time("start"));
            case END ->
                ahead
                        ? at(Event.Nature.FORECAST, state == JobState.RUNNING ? limitReached() : null)
                        : at(Event.Nature.PAST, state.ended() && state != JobState.REQUEUED ? time("end") : null);
            case FAILURE -> at(Event.Nature.PAST, FAILURES.contains(state) ? time("end") : null);
            case THRESHOLD -> state(!state.ended(), Event.NEVER);
        };
    }

    private boolean neverRan() {
        return value("state") == JobState.CANCELLED
                && Objects.toString(value(Event.HOSTS), "").isEmpty();
    }

    private @Nullable Instant limitReached() {
        return time("start") instanceof Instant start && value("limit") instanceof Number limit
                ? start.plusSeconds(
                        limit.longValue() + (value("suspended") instanceof Number paused ? paused.longValue() : 0))
                : null;
    }

    private Optional<Event> ofReservation() {
        Event.Span span = new Event.Span(
                Objects.requireNonNull(time("start")), Objects.requireNonNullElse(time("end"), Event.NEVER));
        return switch (trigger.at()) {
            case CREATE -> state(true, null);
            case START, END ->
                Optional.of(new Event(
                        subject(),
                        Event.Nature.SCHEDULED,
                        trigger.at() == Trigger.At.START ? span.from() : span.until(),
                        span,
                        this::data));
            case FAILURE -> state(value("state") == ReservationState.DEGRADED, null);
            case THRESHOLD -> state(true, Event.NEVER);
        };
    }

    private Optional<Event> ofNode() {
        return switch (trigger.at()) {
            case CREATE -> state(true, null);
            case START -> state(value("state") instanceof NodeState state && IN_SERVICE.contains(state), null);
            case END -> state(value("state") == NodeState.DRAINED, time("reason-time"));
            case FAILURE -> state(value("state") == NodeState.DOWN, time("reason-time"));
            case THRESHOLD -> state(true, Event.NEVER);
        };
    }

    private Optional<Event> ofAlert() {
        Alert alert = (Alert) table.source(row);
        boolean open = alert.cleared() == null;
        return alert.silencedUntil() != null
                ? Optional.empty()
                : switch (trigger.at()) {
                    case CREATE, START -> at(Event.Nature.PAST, alert.first());
                    case END -> at(Event.Nature.PAST, alert.cleared());
                    case FAILURE -> state(open && alert.worst().isAtLeast(Finding.Severity.SERIOUS), alert.first());
                    case THRESHOLD -> state(open, Event.NEVER);
                };
    }

    private Optional<Event> at(Event.Nature nature, @Nullable Instant time) {
        return Optional.ofNullable(time).map(known -> new Event(subject(), nature, known, null, this::data));
    }

    /** @param began {@link Event#NEVER} for one that is news even to a trigger that was made after it began */
    private Optional<Event> state(boolean holds, @Nullable Instant began) {
        return holds
                ? Optional.of(new Event(subject(), Event.Nature.STATE, began, null, this::data))
                : Optional.empty();
    }

    private String subject() {
        return String.valueOf(table.value(row, 0));
    }

    private @Nullable Object value(String id) {
        return columns.get(id) instanceof Integer column ? table.value(row, column) : null;
    }

    private @Nullable Instant time(String id) {
        return (Instant) value(id);
    }

    /** Times are ISO instants, and numbers have no units. The hosts are whole, since an action may touch them. */
    private Map<String, String> data() {
        Map<String, String> data = new TreeMap<>();
        columns.keySet().forEach(id -> {
            String text = switch (value(id)) {
                case Status status -> status.word();
                case List<?> items -> items.stream().map(String::valueOf).collect(Collectors.joining(","));
                case Boolean flag -> flag ? ValueForm.YES : ValueForm.NO;
                case Double number ->
                    Double.isFinite(number)
                            ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                            : "";
                case Number number -> number.toString();
                case Instant time -> time.toString();
                case String words -> words.replace("\0", "");
                case null, default -> "";
            };
            if (!text.isEmpty() && !id.equals(Field.EXTRA)) {
                data.put(
                        id,
                        id.equals(Event.HOSTS) || text.length() <= LONGEST_VALUE
                                ? text
                                : text.substring(0, LONGEST_VALUE));
            }
        });
        return data;
    }
}
