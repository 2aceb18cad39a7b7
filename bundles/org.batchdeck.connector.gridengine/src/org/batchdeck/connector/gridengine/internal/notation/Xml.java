package org.batchdeck.connector.gridengine.internal.notation;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.batchdeck.connector.Limits;
import org.batchdeck.connector.text.Sizes;

/** Streams the XML of qstat and qhost, one record at a time. */
public final class Xml {
    /** What Grid Engine 8.1 prints for a less-than sign. It prints these four characters themselves the same way. */
    public static final String LESS_THAN = "%lt;";

    private Xml() {}

    /**
     * Gives each record to the consumer as soon as it is complete, and then forgets it.
     *
     * @return the root, without the records
     */
    public static Element read(Reader output, Predicate<Element> isRecord, Consumer<Element> records)
            throws IOException {
        try {
            return walk(factory().createXMLStreamReader(new Legible(output)), isRecord, records);
        } catch (XMLStreamException e) {
            throw new IOException("it is not well-formed XML", e);
        }
    }

    private static Element walk(XMLStreamReader xml, Predicate<Element> isRecord, Consumer<Element> records)
            throws XMLStreamException, IOException {
        Deque<Element> open = new ArrayDeque<>();
        StringBuilder text = new StringBuilder();
        boolean leaf = false;
        while (true) {
            switch (xml.next()) {
                case XMLStreamConstants.START_ELEMENT -> {
                    if (open.size() == Limits.NESTING) {
                        throw new IOException("its XML is nested over " + Limits.NESTING + " deep");
                    }
                    open.push(new Element(
                            xml.getLocalName(),
                            open.peek(),
                            xml.getAttributeValue(null, "name"),
                            xml.getAttributeValue(null, "dominance")));
                    text.setLength(0);
                    leaf = true;
                }
                case XMLStreamConstants.CHARACTERS -> {
                    if (leaf
                            && text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength())
                                            .length()
                                    > Limits.RECORD) {
                        throw new IOException("one of its values is over " + Sizes.format(Limits.RECORD));
                    }
                }
                case XMLStreamConstants.END_ELEMENT -> {
                    Element done = open.pop();
                    if (leaf) {
                        done.setText(text.toString().replace(LESS_THAN, "<"));
                    }
                    leaf = false;
                    if (open.isEmpty()) {
                        return done;
                    } else if (isRecord.test(done)) {
                        records.accept(done);
                    } else {
                        open.getFirst().add(done);
                    }
                }
                case XMLStreamConstants.DTD -> throw new IOException("its XML has a DTD");
                default -> {}
            }
        }
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // With no DTD nothing expands, yet these limits count each &amp; and so would refuse a long queue.
        List.of("maxGeneralEntitySizeLimit", "totalEntitySizeLimit", "maxElementDepth")
                .forEach(limit -> factory.setProperty("jdk.xml." + limit, "0"));
        return factory;
    }

    /** Grid Engine prints control characters raw, though XML forbids them. Each becomes its Unicode picture. */
    private static final class Legible extends Reader {
        private static final char PICTURES = '\u2400';

        private final Reader raw;

        Legible(Reader raw) {
            this.raw = raw;
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = raw.read(buffer, offset, length);
            for (int at = offset; at < offset + count; at++) {
                char read = buffer[at];
                if (read < ' ' && read != '\n' && read != '\t' && read != '\r') {
                    buffer[at] = (char) (PICTURES + read);
                } else if (read >= '\uFFFE') {
                    buffer[at] = '\uFFFD';
                }
            }
            return count;
        }

        /** The transport owns the stream. */
        @Override
        public void close() {}
    }
}
