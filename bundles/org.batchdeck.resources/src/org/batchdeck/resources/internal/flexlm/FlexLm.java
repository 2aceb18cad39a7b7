package org.batchdeck.resources.internal.flexlm;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.batchdeck.connector.model.License;
import org.batchdeck.connector.model.Part;
import org.batchdeck.connector.setting.Property;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.ValueForm;
import org.batchdeck.connector.source.Source;
import org.batchdeck.connector.source.SourceKind;
import org.batchdeck.connector.text.Words;
import org.batchdeck.connector.transport.Call;
import org.batchdeck.connector.transport.Output;
import org.batchdeck.connector.transport.Transport;
import org.osgi.service.component.annotations.Component;

/** Reads a FlexLM (FlexNet) server with {@code lmstat -a}. */
@Component(service = SourceKind.class)
public final class FlexLm implements SourceKind<License> {
    private static final Setting SERVER = Property.of(
            "SERVER", "", "Server", ValueForm.PATH, "PORT@HOST, three of those with commas, or a licence file.");
    private static final Setting PROGRAM = Property.of(
            "PROGRAM", "", "Program", ValueForm.PATH, "The full path of lmutil or lmstat. Empty is lmutil.");

    /** Any other program would be a way to run commands on a read-only connection. */
    private static final Pattern PROGRAMS =
            Pattern.compile("(?:(?:/|[A-Za-z]:\\\\)(?:.*[/\\\\])?)?(lmutil|lmstat)(?:\\.exe)?");

    private static final Duration LIMIT = Duration.ofSeconds(20);

    @Override
    public String id() {
        return "flexlm";
    }

    @Override
    public String title() {
        return "FlexLM server";
    }

    @Override
    public List<Setting> settings() {
        return List.of(SERVER, PROGRAM);
    }

    @Override
    public void check(Setting setting, String value) {
        if (setting.equals(PROGRAM)) {
            command(value);
        }
    }

    @Override
    public Part<List<License>> part() {
        return Part.LICENSES;
    }

    @Override
    public Answer<License> read(Source source, Transport machine) {
        List<String> arguments =
                new ArrayList<>(command(source.value(PROGRAM).isEmpty() ? "lmutil" : source.value(PROGRAM)));
        arguments.addAll(List.of("-a", "-c", source.value(SERVER)));
        // Its times name no zone. Its exit status is not 0 when one server of several is down, so that says little.
        Call call = new Call(arguments, Map.of("TZ", "UTC0", "LC_ALL", "C"), List.of(), LIMIT);
        Output output = machine.ask(call);
        String text = output.out().length() < Output.KEPT ? output.out() : machine.text(call);
        return Lmstat.read(source.name(), text + "\n" + (output.status() == 0 ? "" : output.errors()), Instant.now());
    }

    private static List<String> command(String program) {
        Matcher known = PROGRAMS.matcher(program);
        if (!known.matches()) {
            throw PROGRAM.refusal(Words.quote(program) + " is not lmutil or lmstat, or the full path of one.");
        }
        return known.group(1).equals("lmutil") ? List.of(program, "lmstat") : List.of(program);
    }
}
