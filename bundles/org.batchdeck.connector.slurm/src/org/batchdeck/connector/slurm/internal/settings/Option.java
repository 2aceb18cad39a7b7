package org.batchdeck.connector.slurm.internal.settings;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.batchdeck.connector.text.Words;

/** Which items of a list, such as SchedulerParameters, are one setting's. Slurm ignores their case. */
sealed interface Option {
    boolean owns(String item);

    /** The setting's text, from its own items. */
    String text(List<String> own);

    List<String> items(String text);

    /** Such as {@code bf_window=60}. */
    record Named(String name) implements Option {
        /** A bare number is the older way to write the interval for tasks. */
        @Override
        public boolean owns(String item) {
            return item.regionMatches(true, 0, name + "=", 0, name.length() + 1)
                    || (name.equals("task") && item.matches("\\d+"));
        }

        @Override
        public String text(List<String> own) {
            return own.isEmpty() ? "" : own.getFirst().substring(own.getFirst().indexOf('=') + 1);
        }

        @Override
        public List<String> items(String text) {
            return List.of(name + "=" + text);
        }
    }

    /**
     * Words that stand for choices.
     *
     * @param choices each as {@code choice=WORD}, with any synonyms after bars. Unless several may hold, the first that is found does.
     */
    record Spelled(List<String> choices, boolean several) implements Option {
        static String choiceOf(String spelling) {
            return spelling.split("=")[0];
        }

        @Override
        public boolean owns(String item) {
            return choices.stream().anyMatch(one -> spells(one, item));
        }

        @Override
        public String text(List<String> own) {
            return choices.stream()
                    .filter(one -> own.stream().anyMatch(item -> spells(one, item)))
                    .limit(several ? choices.size() : 1)
                    .map(Spelled::choiceOf)
                    .collect(Collectors.joining(","));
        }

        @Override
        public List<String> items(String text) {
            return choices.stream()
                    .filter(one -> Words.items(text).contains(choiceOf(one)))
                    .map(one -> one.split("[=|]")[1])
                    .toList();
        }

        private static boolean spells(String spelling, String item) {
            return Stream.of(spelling.split("[=|]")).skip(1).anyMatch(item::equalsIgnoreCase);
        }
    }

    /** What none of the list's other keys can show, such as {@code bf_interval=-1}. */
    record Rest(List<Key> others) implements Option {
        @Override
        public boolean owns(String item) {
            return others.stream().noneMatch(key -> key.shows(item));
        }

        @Override
        public String text(List<String> own) {
            return String.join(",", own);
        }

        @Override
        public List<String> items(String text) {
            return Words.items(text);
        }
    }
}
