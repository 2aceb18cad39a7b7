package org.batchdeck.reporting.internal;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Enumeration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.reporting.Report;
import org.osgi.framework.Bundle;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Finds the bundles' designs and reads their titles and parameters as plain XML, sparing a list the start of BIRT. */
public final class Designs {
    private static final String EXTENSION = ".rptdesign";

    private Designs() {}

    /** @param offered the parameters of a dataset, by its id */
    public static List<Report> in(Bundle[] bundles, Function<String, List<Parameter>> offered) {
        List<Report> reports = new ArrayList<>();
        for (Bundle bundle : bundles) {
            Enumeration<String> paths = bundle.getEntryPaths("reports/");
            for (String path : paths == null ? List.<String>of() : Collections.list(paths)) {
                if (path.endsWith(EXTENSION)) {
                    reports.add(read(
                            path.substring(path.lastIndexOf('/') + 1, path.length() - EXTENSION.length()),
                            bundle.getSymbolicName().replaceFirst(".*\\.", ""),
                            URI.create(bundle.getEntry(path).toString().replace(" ", "%20")),
                            offered));
                }
            }
        }
        reports.sort(Comparator.comparing(Report::area).thenComparing(Report::id));
        return reports;
    }

    static Report read(String id, String area, URI design, Function<String, List<Parameter>> offered) {
        try (InputStream in = design.toURL().openStream()) {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            DocumentBuilder builder = factory.newDocumentBuilder();
            // The parser's own handler would print each error as well as throw it.
            builder.setErrorHandler(new DefaultHandler());
            Element root = builder.parse(in).getDocumentElement();
            List<Parameter> parameters = elements(root.getElementsByTagName("scalar-parameter"))
                    .map(element -> parameter(element, root, offered))
                    .toList();
            String title = text(root, "title");
            return new Report(id, area, title.isEmpty() ? id : title, text(root, "description"), parameters, design);
        } catch (IOException | SAXException | ParserConfigurationException e) {
            throw Fault.failed("The design of report " + id + " in " + area + " cannot be read", e);
        }
    }

    private static Parameter parameter(Element element, Element root, Function<String, List<Parameter>> offered) {
        List<String> choices = properties(element, "selectionList")
                .flatMap(list -> elements(list.getChildNodes()))
                .map(choice -> text(choice, "value"))
                .toList();
        String id = element.getAttribute("name");
        return new Parameter(
                id,
                text(element, "helpText"),
                text(element, "defaultValue"),
                choices.isEmpty() ? inherited(id, root, offered) : choices);
    }

    /** The choices of the first dataset's parameter that is set to just this parameter of the report. */
    private static List<String> inherited(String id, Element root, Function<String, List<Parameter>> offered) {
        return elements(root.getElementsByTagName("script-data-set"))
                .map(dataSet -> List.of(text(dataSet, "query").split("\\s+")))
                .flatMap(words -> offered.apply(words.getFirst()).stream()
                        .filter(parameter -> words.contains(parameter.id() + "=${" + id + "}")))
                .map(Parameter::choices)
                .filter(choices -> !choices.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static String text(Element owner, String property) {
        return properties(owner, property)
                .map(element -> element.getTextContent().strip())
                .findFirst()
                .orElse("");
    }

    private static Stream<Element> properties(Element owner, String name) {
        return elements(owner.getChildNodes())
                .filter(child -> child.getAttribute("name").equals(name));
    }

    private static Stream<Element> elements(NodeList nodes) {
        return IntStream.range(0, nodes.getLength())
                .mapToObj(nodes::item)
                .filter(Element.class::isInstance)
                .map(Element.class::cast);
    }
}
