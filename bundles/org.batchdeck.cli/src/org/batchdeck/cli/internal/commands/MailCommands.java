package org.batchdeck.cli.internal.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.change.Changes;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.command.ChangeFlow;
import org.batchdeck.connector.command.Command;
import org.batchdeck.connector.command.Invocation;
import org.batchdeck.connector.command.SettingOptions;
import org.batchdeck.connector.dataset.Field;
import org.batchdeck.connector.dataset.Table;
import org.batchdeck.connector.dataset.Unit;
import org.batchdeck.connector.send.Mail;
import org.batchdeck.connector.send.MailSetting;
import org.batchdeck.connector.send.Post;
import org.batchdeck.connector.setting.Setting;
import org.batchdeck.connector.setting.Settings;
import org.batchdeck.connector.text.Words;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code mail} commands. */
public final class MailCommands {
    private MailCommands() {}

    @Component(service = Command.class, property = Command.PATH + "=mail set")
    @CommandLine.Command(
            description =
                    "Say how the cluster's mail is sent. An empty value unsets; with no option, it lists the settings.",
            footer = "%nExample: batchdeck mail set --server smtp.example.org --from hpc@example.org")
    public static final class Edit implements Command {
        private final SettingOptions<MailSetting> options = new SettingOptions<>();
        private final Post post;
        private final Changes changes;

        @Activate
        public Edit(@Reference Post post, @Reference Changes changes) {
            this.post = post;
            this.changes = changes;
        }

        @CommandLine.Spec
        void describe(CommandLine.Model.CommandSpec command) {
            options.addTo(command, List.of(MailSetting.values()));
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            if (options.typed().isEmpty()) {
                Settings<MailSetting> server = post.server(cluster);
                invocation.print(Table.of(
                        List.of(
                                Field.<MailSetting>of("setting", "Setting", Unit.TEXT, Setting::id),
                                Field.<MailSetting>of(
                                        "value",
                                        "Value",
                                        Unit.TEXT,
                                        setting -> server.text(setting).orElse(""))),
                        List.of(MailSetting.values())));
                return DONE;
            }
            return ChangeFlow.run(
                    invocation,
                    changes,
                    cluster,
                    List.of(post.setting(
                            cluster, Settings.typed(options.typed(), ZonedDateTime.now(invocation.zone())))));
        }
    }

    @Component(service = Command.class, property = Command.PATH + "=mail test")
    @CommandLine.Command(description = "Send a test through the cluster's mail server.")
    public static final class Trial implements Command {
        private final Post post;

        @Parameters(paramLabel = "ADDRESS", arity = "1..*", description = "Who gets it.")
        private List<String> to = new ArrayList<>();

        @Option(
                names = "--attach",
                paramLabel = "FILE",
                description = "A file to attach, to see what the server lets through.")
        private List<Path> files = new ArrayList<>();

        @Activate
        public Trial(@Reference Post post) {
            this.post = post;
        }

        @Override
        public int run(Invocation invocation) {
            Cluster cluster = invocation.cluster();
            Mail mail = new Mail(
                    to,
                    "[" + cluster.name() + "] A test from Batchdeck",
                    "Mail from " + Home.machine() + " arrives.",
                    files.stream().map(Trial::attachment).toList());
            if (!invocation.dryRun()) {
                post.send(cluster, mail);
            }
            invocation.say((invocation.dryRun() ? "Would send" : "The server took") + " a test for "
                    + Words.some(mail.to()) + ".");
            return DONE;
        }

        private static Mail.Attachment attachment(Path file) {
            try {
                return new Mail.Attachment(
                        String.valueOf(file.getFileName()),
                        Objects.toString(Files.probeContentType(file), ""),
                        Files.readAllBytes(file));
            } catch (IOException e) {
                throw Fault.badInput(file + " cannot be read", e);
            }
        }
    }
}
