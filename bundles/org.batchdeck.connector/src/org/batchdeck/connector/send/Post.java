package org.batchdeck.connector.send;

import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.Home;
import org.batchdeck.connector.JsonFile;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.document.Documents;
import org.batchdeck.connector.edit.NoteAction;
import org.batchdeck.connector.edit.Notes;
import org.batchdeck.connector.setting.Settings;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Sends mail and calls webhooks. Each call waits for the answer, tries once, and throws a {@link Fault} if that fails. */
@Component(service = Post.class)
public final class Post {
    private static final String KIND = "mail";
    private static final String SERVER = "server";
    private final Secrets secrets;
    private final Documents documents;
    private final Duration limit;

    @Activate
    public Post(@Reference Home home, @Reference Documents documents) {
        this(home, documents, Duration.ofSeconds(20));
    }

    Post(Home home, Documents documents, Duration limit) {
        secrets = new Secrets(home);
        this.documents = documents;
        this.limit = limit;
    }

    /** The mail server of a cluster's team. */
    public Settings<MailSetting> server(Cluster cluster) {
        return Notes.document(documents, cluster, KIND).read().settings(SERVER, MailSetting.class);
    }

    /** @param changed an empty value unsets */
    public Action setting(Cluster cluster, Settings<MailSetting> changed) {
        return NoteAction.of(documents, cluster, KIND, Map.of(SERVER, Notes.valuesOf(changed)));
    }

    public void send(Cluster cluster, Mail mail) {
        send(server(cluster), mail);
    }

    /** Through a server that need not be saved yet. */
    public void send(Settings<MailSetting> server, Mail mail) {
        new Smtp(server, secrets, limit).send(mail);
    }

    /**
     * Posts a record as JSON.
     *
     * @return a sentence with the answer's status
     */
    public String send(Webhook webhook, Record body) {
        return call(
                webhook,
                HttpRequest.newBuilder()
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(JsonFile.textOf(body))));
    }

    /** A GET, as a dead man's switch expects. */
    public String ping(Webhook webhook) {
        return call(webhook, HttpRequest.newBuilder().GET());
    }

    private String call(Webhook webhook, HttpRequest.Builder request) {
        request.uri(webhook.url(secrets)).header("User-Agent", "Batchdeck");
        HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .build();
        String who = "The webhook " + webhook;
        try {
            // A request's own time limit would end with the headers, and so not bound an endless body.
            int status = client.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding())
                    .get(limit.toMillis(), TimeUnit.MILLISECONDS)
                    .statusCode();
            String answer =
                    who + " answered " + status + (status / 100 == 3 ? ", a redirect, which is not followed." : ".");
            if (status / 100 != 2) {
                throw Fault.failed(answer);
            }
            return answer;
        } catch (TimeoutException e) {
            throw Fault.failed(who + " gave no answer within " + limit.toSeconds() + " s.");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof ConnectException
                    ? Fault.failed(who + " cannot be reached.")
                    : Fault.failed(who + " failed", rootOf(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Fault.failed("The call was cancelled.");
        } finally {
            client.shutdownNow();
        }
    }

    static Throwable rootOf(Throwable thrown) {
        return thrown.getCause() instanceof Throwable cause ? rootOf(cause) : thrown;
    }
}
