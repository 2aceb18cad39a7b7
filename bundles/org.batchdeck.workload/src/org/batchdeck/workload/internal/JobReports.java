package org.batchdeck.workload.internal;

import java.util.List;
import java.util.Optional;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.TableFormat;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.model.Reading;
import org.batchdeck.connector.overview.Figure;
import org.batchdeck.connector.overview.RowFigures;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code job} commands that print something of one job. */
public final class JobReports {
    private JobReports() {}

    /** What they share. */
    abstract static class OfOneJob implements Command {
        final JobDataset jobs;

        @Parameters(paramLabel = "ID")
        private String id = "";

        OfOneJob(JobDataset jobs) {
            this.jobs = jobs;
        }

        Request request(Invocation invocation) {
            return Request.of(invocation.cluster(), invocation.zone())
                    .with(JobDataset.subject(id, null).settings());
        }

        int print(Invocation invocation, JobDataset.Text text) {
            JobDataset.Known known = jobs.find(request(invocation));
            Reading<String> reading = text.in(known.dossier());
            if (reading.value() == null) {
                throw Fault.failed(String.valueOf(reading.failure()));
            }
            known.notices().forEach(notice -> invocation.say(notice.sentence()));
            Optional.ofNullable(reading.partial()).ifPresent(invocation::say);
            invocation.print(reading.value());
            return DONE;
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=job show")
    @CommandLine.Command(description = "Print all that is known of a job.")
    public static final class Show extends OfOneJob {
        @Activate
        public Show(@Reference JobDataset jobs) {
            super(jobs);
        }

        @Override
        public boolean showsThePast() {
            return true;
        }

        /** Programs get the row as {@code show jobs} gives it; people get a line for each known value. */
        @Override
        public int run(Invocation invocation) {
            Table row = jobs.read(request(invocation));
            List<Field<Figure>> lines = List.of(
                    Field.of("field", "Field", Unit.TEXT, Figure::label),
                    Field.of(
                            "value",
                            "Value",
                            Unit.TEXT,
                            figure -> Unit.MIXED.format(figure.quantity(), invocation.zone())));
            invocation.print(
                    invocation.format() == TableFormat.TABLE
                            ? Table.of(lines, RowFigures.byPreset(row, jobs.presets()))
                                    .noting(row.notices())
                            : row);
            return DONE;
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=job script")
    @CommandLine.Command(description = "Print a job's script.")
    public static final class Script extends OfOneJob {
        @Activate
        public Script(@Reference JobDataset jobs) {
            super(jobs);
        }

        @Override
        public int run(Invocation invocation) {
            return print(invocation, JobDataset.Text.SCRIPT);
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=job output")
    @CommandLine.Command(description = "Print the end of a job's output.")
    public static final class Output extends OfOneJob {
        @Option(names = "--errors", description = "Its standard error instead.")
        private boolean errors;

        @Activate
        public Output(@Reference JobDataset jobs) {
            super(jobs);
        }

        @Override
        public int run(Invocation invocation) {
            return print(invocation, errors ? JobDataset.Text.ERRORS : JobDataset.Text.OUTPUT);
        }
    }
}
