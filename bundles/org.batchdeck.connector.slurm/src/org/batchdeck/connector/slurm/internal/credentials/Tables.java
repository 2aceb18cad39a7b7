package org.batchdeck.connector.slurm.internal.credentials;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.batchdeck.connector.model.CredentialSetting;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.text.Words;

/** What sacctmgr lists. The lists are asked for side by side, since each mostly waits for the database. */
final class Tables {
    private static final List<String> OF_ASSOCIATION = Fields.options(Fields.OF_ASSOCIATION);
    private static final List<String> OF_QOS = Fields.options(Fields.OF_QOS);

    /** The users' associations. */
    final List<Row> associations = new ArrayList<>();
    /** The accounts' own associations. */
    final Map<String, Row> accounts = new TreeMap<>();

    final Map<String, String> parents = new HashMap<>();
    final Map<String, String> defaults = new HashMap<>();
    /** Of the users of all clusters. */
    final Map<String, String> levels = new LinkedHashMap<>();
    /** Those of its ancestors included. */
    final Map<String, String> coordinators = new HashMap<>();
    /** Description and organization. */
    final Map<String, List<String>> accountTexts = new HashMap<>();

    final Map<String, Map<String, String>> qos = new LinkedHashMap<>();
    final Map<String, List<String>> qosTexts = new HashMap<>();
    /** The rows that have a | in a name. */
    final AtomicInteger unreadable = new AtomicInteger();

    /** Most associations are set alike, and so share their settings. */
    private final Map<String, Optional<Map<String, String>>> alike = new HashMap<>();

    /** @param settings only those that are set on it */
    record Row(Association of, Map<String, String> settings) {}

    /** Asked for with the users, their parents and default accounts take sacctmgr ten times as long as apart. */
    Tables(Accounting slurm, Coordinators known, Runnable meanwhile) {
        String here = "cluster=" + slurm.cluster();
        List<Runnable> lists = List.of(
                () -> slurm.rows(
                        this::association,
                        "associations",
                        "WOPInfo",
                        "WithRawQOS",
                        here,
                        "format=Account,User,Partition,Share,QOS,DefaultQOS," + String.join(",", OF_ASSOCIATION)),
                () -> {
                    slurm.rows(into(defaults), "associations", "WOPInfo", "OnlyDefaults", here, "format=User,Account");
                    slurm.rows(into(levels), "users", "format=User,AdminLevel");
                },
                () -> {
                    slurm.rows(into(parents), "associations", "WOPLimits", here, "user=", "format=Account,ParentName");
                    coordinators.putAll(known.read(slurm, parents));
                },
                () -> {
                    accountTexts.putAll(texts(
                            slurm.text("accounts", "format=Account,Description,Account%998,Organization,Account%999"),
                            2));
                },
                () -> {
                    slurm.rows(this::qos, "qos", "format=Name,Flags,PreemptMode," + String.join(",", OF_QOS));
                    qosTexts.putAll(texts(slurm.text("qos", "format=Name,Description,Name%999"), 1));
                });
        sideBySide(lists, meanwhile);
    }

    static void sideBySide(List<Runnable> lists, Runnable meanwhile) {
        try (ExecutorService threads = Executors.newThreadPerTaskExecutor(
                Thread.ofPlatform().name("sacctmgr").daemon().factory())) {
            List<CompletableFuture<Void>> running = lists.stream()
                    .map(list -> CompletableFuture.runAsync(list, threads))
                    .toList();
            meanwhile.run();
            running.forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** sacctmgr escapes nothing and has no other delimiter, so the record's name is printed again after each text. It is asked for with a width, as a column named twice alike is dropped. */
    static Map<String, List<String>> texts(String output, int count) {
        Map<String, List<String>> all = new HashMap<>();
        int at = 0;
        for (int bar = output.indexOf('|'); bar >= 0; bar = output.indexOf('|', at)) {
            String name = output.substring(output.lastIndexOf('\n', bar) + 1, bar);
            List<String> texts = new ArrayList<>();
            at = bar + 1;
            while (texts.size() < count) {
                String mark = "|" + name + (texts.size() + 1 < count ? "|" : "\n");
                int end = output.indexOf(mark, at);
                if (end < 0) {
                    break;
                }
                texts.add(output.substring(at, end));
                at = end + mark.length();
            }
            if (texts.size() == count) {
                all.putIfAbsent(name, texts);
            }
        }
        return all;
    }

    /** For a list of two columns. */
    static Consumer<String> into(Map<String, String> map) {
        return line -> {
            int bar = line.lastIndexOf('|');
            map.put(line.substring(0, bar), line.substring(bar + 1));
        };
    }

    private void association(String line) {
        String[] cells = line.split("\\|", 4);
        Optional<Map<String, String>> settings = cells.length < 4
                ? Optional.empty()
                : alike.computeIfAbsent(
                        cells[3], rest -> split(rest, 3 + OF_ASSOCIATION.size()).map(Tables::settings));
        if (settings.isEmpty()) {
            unreadable.incrementAndGet();
            return;
        }
        Row row = new Row(new Association(cells[1], cells[0], cells[2]), settings.get());
        if (cells[1].isEmpty()) {
            accounts.put(cells[0], row);
        } else {
            associations.add(row);
        }
    }

    private static Map<String, String> settings(List<String> cells) {
        Map<String, String> values = values(Fields.OF_ASSOCIATION, OF_ASSOCIATION, cells.subList(3, cells.size()));
        if (cells.getFirst().equals("parent")) {
            Fields.put(values, Fields.PARENTS_SHARE, ValueForm.YES);
        } else {
            Fields.put(values, Fields.SHARE, cells.getFirst());
        }
        Words.items(cells.get(1)).stream()
                .collect(Collectors.groupingBy(
                        name -> name.startsWith("+")
                                ? Fields.QOS_ADDED
                                : name.startsWith("-") ? Fields.QOS_REMOVED : Fields.QOS_LIST,
                        Collectors.mapping(name -> name.replaceFirst("^[-+]", ""), Collectors.toList())))
                .forEach((setting, names) -> Fields.put(values, setting, Fields.joined(names)));
        Fields.put(values, CredentialSetting.DEFAULT_QOS, cells.get(2));
        return Map.copyOf(values);
    }

    private void qos(String line) {
        cells(line, 3 + OF_QOS.size()).ifPresent(cells -> {
            Map<String, String> values = values(Fields.OF_QOS, OF_QOS, cells.subList(3, cells.size()));
            List<String> flags = Words.items(cells.get(1));
            Fields.put(values, Fields.FLAGS, chosen(Fields.FLAGS, flag -> flags.contains(Fields.FLAG_WORDS.get(flag))));
            Fields.put(
                    values,
                    Fields.PREEMPT_MODE,
                    chosen(Fields.PREEMPT_MODE, Words.items(cells.get(2).toLowerCase(Locale.ROOT))::contains));
            qos.put(cells.getFirst(), values);
        });
    }

    private static String chosen(Setting setting, Predicate<String> isChosen) {
        return setting.description().choices().stream().filter(isChosen).collect(Collectors.joining(","));
    }

    private static Map<String, String> values(List<Field> fields, List<String> options, List<String> cells) {
        Map<String, String> values = new HashMap<>();
        for (Field field : fields) {
            String cell = cells.get(options.indexOf(field.option()));
            if (!cell.isEmpty()) {
                Fields.put(values, field.setting(), field.read(cell));
            }
        }
        return values;
    }

    private Optional<List<String>> cells(String line, int count) {
        Optional<List<String>> cells = split(line, count);
        if (cells.isEmpty()) {
            unreadable.incrementAndGet();
        }
        return cells;
    }

    private static Optional<List<String>> split(String line, int count) {
        return Optional.of(List.of(line.split("\\|", -1))).filter(cells -> cells.size() == count);
    }
}
