package org.batchdeck.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** A real mail server (aiosmtpd) that demands STARTTLS and a login, and a web server, both on loopback. */
final class Receivers implements AutoCloseable {
    static final String PASSWORD = "pass w0rd $x";
    private static final String SERVER = """
   import asyncio, email, email.policy, json, ssl, sys
   from aiosmtpd.smtp import SMTP, AuthResult
   tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
   tls.load_cert_chain('mail.pem', 'mail.key')
   class Box:
       async def handle_DATA(self, server, session, envelope):
           m = email.message_from_bytes(envelope.content, policy=email.policy.default)
           files = {a.get_filename(): a.get_payload(decode=True).decode() for a in m.iter_attachments()}
           with open('mail.json', 'a') as box:
               print(json.dumps(dict(to=envelope.rcpt_tos, subject=m['subject'], text=m.get_body().get_content(), files=files)), file=box)
           return '250 OK'
   def login(server, session, envelope, way, given):
       return AuthResult(success=given.password.decode() == sys.argv[1], handled=False)
   async def main():
       smtp = lambda: SMTP(Box(), hostname='test', tls_context=tls, require_starttls=True, auth_required=True, authenticator=login)
       server = await asyncio.get_running_loop().create_server(smtp, '127.0.0.1', 0)
       print(server.sockets[0].getsockname()[1], flush=True)
       await asyncio.to_thread(sys.stdin.read)
   asyncio.run(main())
   """;

    final String mailPort;
    final Path certificate;
    /** Each as its method, path and body. */
    final List<String> calls = new CopyOnWriteArrayList<>();

    private final Path box;
    private final Process mail;
    private final HttpServer web;

    Receivers(Path folder) throws IOException {
        certificate = folder.resolve("mail.pem");
        box = Files.createFile(folder.resolve("mail.json"));
        Product.tool(
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "ec",
                "-pkeyopt",
                "ec_paramgen_curve:prime256v1",
                "-nodes",
                "-subj",
                "/CN=mail",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
                "-keyout",
                folder.resolve("mail.key"),
                "-out",
                certificate);
        mail = new ProcessBuilder("/usr/bin/python3", "-c", SERVER, PASSWORD)
                .directory(folder.toFile())
                .redirectError(folder.resolve("mail.log").toFile())
                .start();
        mailPort = mail.inputReader().readLine();
        assertThat(mailPort)
                .as("aiosmtpd's port; it said: %s", Files.readString(folder.resolve("mail.log")))
                .isNotNull();
        web = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        web.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            calls.add(exchange.getRequestMethod() + " " + path + " "
                    + new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            exchange.getResponseHeaders().add("Location", url("elsewhere"));
            exchange.sendResponseHeaders(path.equals("/moved") ? 307 : 204, -1);
            exchange.close();
        });
        web.start();
    }

    String url(String path) {
        return "http://127.0.0.1:" + web.getAddress().getPort() + "/" + path;
    }

    List<JsonNode> mails() throws IOException {
        return Product.rowsOf("[" + String.join(",", Files.readAllLines(box)) + "]");
    }

    List<JsonNode> posted(String path) {
        String start = "POST /" + path + " ";
        return Product.rowsOf(calls.stream()
                .filter(call -> call.startsWith(start))
                .map(call -> call.substring(start.length()))
                .collect(Collectors.joining(",", "[", "]")));
    }

    @Override
    public void close() {
        web.stop(0);
        mail.destroyForcibly();
    }
}
