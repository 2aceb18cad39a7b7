package org.batchdeck.diagnostics.internal.explain;

import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** {@code job explain}. */
@Component(service = Command.class, property = Command.PATH + "=job explain")
@CommandLine.Command(
        description = "Say why a job waits, or why it failed.",
        footer = "%nExample: batchdeck job explain 812")
public final class ExplainCommand implements Command {
    private final Explainer explainer;

    @Parameters(paramLabel = "ID", description = "A job, or one task of an array.")
    private String id = "";

    @Activate
    public ExplainCommand(@Reference Explainer explainer) {
        this.explainer = explainer;
    }

    @Override
    public int run(Invocation invocation) {
        Explainer.Explanation told = explainer.explain(invocation.cluster(), id.strip(), null, invocation.zone());
        if (invocation.format() != TableFormat.TABLE) {
            invocation.print(ExplanationDataset.table(told));
            return DONE;
        }
        StringBuilder text = new StringBuilder(
                "Job " + Words.oneLine(told.job()) + ": " + told.state().word() + "\n");
        Line.Topic topic = null;
        for (Line line : told.lines()) {
            text.append(line.topic() == topic ? "" : "\n" + line.topic().title() + "\n")
                    .append("  ")
                    .append(Words.oneLine(line.text()))
                    .append('\n');
            topic = line.topic();
        }
        told.notices().forEach(notice -> invocation.say(notice.sentence()));
        invocation.print(text.toString());
        return DONE;
    }

    @Override
    public boolean showsThePast() {
        return true;
    }
}
