package org.batchdeck.reporting.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.reporting.Report;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DesignsTest {
    private static final String DESIGN = """
            <report xmlns="http://www.eclipse.org/birt/2005/design">
              <text-property name="title">Energy</text-property>
              <html-property name="description">Who drew how much.</html-property>
              <parameters>
                <scalar-parameter name="by">
                  <text-property name="helpText">The rows.</text-property>
                  <simple-property-list name="defaultValue"> <value>account</value> </simple-property-list>
                  <list-property name="selectionList">
                    <structure><property name="value">account</property><property name="label">Project</property></structure>
                    <structure><property name="value">user</property></structure>
                  </list-property>
                </scalar-parameter>
              </parameters>
            </report>""";

    @TempDir
    Path folder;

    private Report read(String design) throws IOException {
        return Designs.read(
                "energy",
                "example",
                Files.writeString(folder.resolve("energy.rptdesign"), design).toUri(),
                dataset -> List.of(new Parameter("kind", "Of " + dataset, "a", List.of("a", "b"))));
    }

    private static Request setting(Map<String, String> settings) {
        return new Request(List.of(), Period.ALL, ZoneOffset.UTC, settings);
    }

    @Test
    void aDesignDescribesItself() throws IOException {
        Report report = read(DESIGN);
        assertThat(report.title()).isEqualTo("Energy");
        assertThat(report.description()).isEqualTo("Who drew how much.");
        assertThat(report.parameters())
                .containsExactly(new Parameter("by", "The rows.", "account", List.of("account", "user")));
    }

    @Test
    void aParameterThatIsNotSetHasItsDefault() throws IOException {
        assertThat(read(DESIGN).settingsIn(setting(Map.of()))).isEqualTo(Map.of("by", "account"));
        assertThat(read(DESIGN).settingsIn(setting(Map.of("by", "User")))).isEqualTo(Map.of("by", "user"));
    }

    @Test
    void aParameterWithNoChoicesHasThoseOfTheDatasetThatItIsPassedTo() throws IOException {
        Report report = read("""
                <report>
                  <scalar-parameter name="mine"/><scalar-parameter name="free"/>
                  <script-data-set><property name="query">power kind=${mine} other=${free}</property></script-data-set>
                </report>""");
        assertThat(report.parameters()).map(Parameter::choices).containsExactly(List.of("a", "b"), List.of());
    }

    @Test
    void aReportWithAMonthCoversItUnlessAPeriodIsGiven() throws IOException {
        Report report = read("<report><scalar-parameter name=\"month\"/></report>");
        Map<String, String> march = Map.of("month", "2026-03-10");
        assertThat(report.covering(setting(march)).period())
                .isEqualTo(Period.parse("2026-03", "2026-04", ZoneOffset.UTC));

        Request given = new Request(List.of(), Period.parse("2025-01", null, ZoneOffset.UTC), ZoneOffset.UTC, march);
        assertThat(report.covering(given)).isEqualTo(given);
    }

    @Test
    void aWrongSettingIsRefused() throws IOException {
        Report report = read(DESIGN);
        assertThatThrownBy(() -> report.settingsIn(setting(Map.of("top", "3"))))
                .hasMessage("There is no parameter of energy called \"top\"; the choices are by.");
        assertThatThrownBy(() -> report.settingsIn(setting(Map.of("by", "rack"))))
                .hasMessageContaining("\"rack\"; the choices are account, user.");
    }

    @Test
    void aDamagedDesignIsNamed() {
        assertThatThrownBy(() -> read("<report>"))
                .isInstanceOf(Fault.class)
                .hasMessageStartingWith("The design of report energy in example cannot be read: ");
    }

    @Test
    void anExternalEntityIsNotLoaded() throws IOException {
        URI other = Files.writeString(folder.resolve("other.txt"), "Other").toUri();
        String doctype = "<!DOCTYPE report [<!ENTITY other SYSTEM \"" + other + "\">]>";
        assertThatThrownBy(() -> read(doctype + DESIGN.replace("Energy", "&other;")))
                .isInstanceOf(Fault.class);
    }
}
