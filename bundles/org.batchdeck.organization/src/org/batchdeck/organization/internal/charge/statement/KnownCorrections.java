package org.batchdeck.organization.internal.charge.statement;

import java.nio.charset.StandardCharsets;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.organization.internal.charge.Books;
import org.batchdeck.organization.internal.charge.Line;
import org.batchdeck.organization.internal.charge.Pricing;
import org.batchdeck.organization.internal.charge.StandIns;
import org.batchdeck.organization.internal.charge.Tariff;

/** Keeps each closed month's corrections, with all that they follow from, so that it is priced again only when some of that changes. */
record KnownCorrections(Documents documents, boolean trusted) {
    /** It must rise whenever the same records come to be priced otherwise. */
    private static final int PRICING = 1;

    /** A file's content. */
    record Known(String basis, List<Line> lines) {}

    /** @param billed the documents of this closed month and the later ones, which hold what was billed of it */
    record Basis(
            int pricing,
            String records,
            Tariff tariff,
            Map<String, String> nodeTypes,
            StandIns standIns,
            List<String> billed) {}

    List<Line> of(Pricing pricing, Books books, YearMonth month, Supplier<List<Line>> work) {
        String basis = basis(pricing, books, month);
        Optional<Known> known = trusted
                ? quietly(() -> file(pricing, month).read()).filter(one -> basis.equals(one.basis()))
                : Optional.empty();
        return known.map(Known::lines).orElseGet(() -> {
            List<Line> lines = work.get();
            // Records may have come in meanwhile.
            if (basis.equals(basis(pricing, books, month))) {
                quietly(() -> {
                    file(pricing, month).write(new Known(basis, lines));
                    return Optional.empty();
                });
            }
            return lines;
        });
    }

    private static String basis(Pricing pricing, Books books, YearMonth month) {
        Basis basis = new Basis(
                PRICING,
                pricing.store().stamp(pricing.cluster(), pricing.tariff().periodOf(month)),
                pricing.tariff().pinned(),
                pricing.nodeTypes(),
                pricing.standIns(),
                books.closed().tailSet(month).stream()
                        .map(one -> books.closing(one).orElseThrow().lines())
                        .toList());
        return Document.fingerprint(JsonFile.textOf(basis).getBytes(StandardCharsets.UTF_8));
    }

    private JsonFile<Known> file(Pricing pricing, YearMonth month) {
        return new JsonFile<>(
                documents.cache(pricing.cluster()).resolve("corrections-" + month + ".json"), Known.class, 1);
    }

    /** A file that is damaged, or cannot be written, costs only time. */
    private static Optional<Known> quietly(Supplier<Optional<Known>> access) {
        try {
            return access.get();
        } catch (Fault fault) {
            return Optional.empty();
        }
    }
}
