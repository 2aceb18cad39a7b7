package org.batchdeck.cli.internal.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.document.Document;
import org.batchdeck.connector.driver.Profile;
import org.batchdeck.connector.team.GroupRights;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Component;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code batchdeck document put}, which a mirror runs over SSH. */
@Component(property = Command.PATH + "=document put")
@CommandLine.Command(description = "Take a changed document from a Batchdeck that mirrors a team's folder.")
public final class DocumentPut implements Command {
    @Parameters(index = "0", paramLabel = "FOLDER", description = "The team's folder.")
    private String folder = "";

    @Parameters(index = "1", paramLabel = "CLUSTER")
    private String cluster = "";

    @Parameters(index = "2", paramLabel = "DOCUMENT")
    private String name = "";

    @Parameters(index = "3", paramLabel = "SEEN", description = "The SHA-256 of the file to replace, or none.")
    private String seen = "";

    @Parameters(index = "4..*", arity = "1..*", paramLabel = "BASE64", description = "The new file, in pieces.")
    private List<String> pieces = new ArrayList<>();

    @Override
    public int run(Invocation invocation) {
        Path team = Path.of(folder).toAbsolutePath().normalize();
        Path state = team.resolve("state").resolve(new Profile(cluster, null, null).name());
        if (!name.matches("[a-z0-9][a-z0-9-]*")) {
            throw Fault.badInput(Words.quote(name) + " cannot name a document.");
        }
        if (!Files.isDirectory(state)) {
            throw Fault.badInput("There is no folder " + state + ".");
        }
        byte[] content;
        try {
            content = Base64.getDecoder().decode(String.join("", pieces));
        } catch (IllegalArgumentException e) {
            throw Fault.badInput("The document is not in Base64", e);
        }
        if (invocation.dryRun()) {
            invocation.say("Would replace the document " + name + ".");
            return DONE;
        }
        if (!Document.replace(state.resolve(name + ".json"), seen, content)) {
            invocation.say("The document " + name + " has changed meanwhile, and stays as it is.");
            return DONE_WITH_REJECTS;
        }
        GroupRights.extend(team, state);
        return DONE;
    }
}
