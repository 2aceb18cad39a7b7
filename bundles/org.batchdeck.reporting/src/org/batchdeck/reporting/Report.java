package org.batchdeck.reporting;

import java.net.URI;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Parameter;
import org.batchdeck.connector.dataset.Period;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.history.Step;
import org.batchdeck.connector.text.Moments;

/**
 * A BIRT design in a bundle's {@code reports/} folder.
 *
 * @param id the file's name without {@code .rptdesign}
 * @param area the last word of its bundle's name
 * @param parameters what a request's settings may hold
 */
public record Report(String id, String area, String title, String description, List<Parameter> parameters, URI design) {

    /**
     * The value of every parameter in a request.
     *
     * @throws Fault for a setting that is not a parameter, or a value that is not among its choices
     */
    public Map<String, String> settingsIn(Request request) {
        Map<String, String> values = new LinkedHashMap<>();
        parameters.forEach(parameter -> values.put(parameter.id(), parameter.in(request)));
        for (String setting : request.settings().keySet()) {
            if (!values.containsKey(setting)) {
                throw Fault.unknown("parameter of " + id + " called", setting, values.keySet());
            }
        }
        return values;
    }

    /**
     * The request as it is read. With no period, a report that has the parameter {@code month} covers that month.
     *
     * @throws Fault as {@link #settingsIn} does, or for a month that is no time
     */
    public Request covering(Request request) {
        String month = settingsIn(request).getOrDefault("month", "");
        if (month.isBlank() || !request.period().equals(Period.ALL)) {
            return request;
        }
        ZonedDateTime start = Step.MONTH.startOf(
                Moments.parse(month, ZonedDateTime.now(request.zone())).atZone(request.zone()));
        Period period = new Period(start.toInstant(), Step.MONTH.after(start).toInstant());
        return new Request(request.clusters(), period, request.zone(), request.settings(), request.filter());
    }
}
