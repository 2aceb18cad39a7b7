package org.batchdeck.connector.transport;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.command.AbstractCommandSupport;
import org.batchdeck.connector.internal.link.Pipes;

/** Runs a command line for MINA's server as sshd would, in a given home. */
final class PipedCommand extends AbstractCommandSupport {
    private final Process process;

    PipedCommand(String line, Path home) throws IOException {
        super(line, null);
        ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", line);
        builder.environment().put("HOME", home.toString());
        process = builder.start();
    }

    @Override
    public void run() {
        Thread.ofPlatform().daemon().start(() -> copy(getInputStream(), process.getOutputStream()));
        Thread.ofPlatform().daemon().start(() -> copy(process.getErrorStream(), getErrorStream()));
        copy(process.getInputStream(), getOutputStream());
        onExit(0);
    }

    @Override
    public void destroy(ChannelSession channel) throws Exception {
        Pipes.end(process);
        super.destroy(channel);
    }

    private void copy(InputStream from, OutputStream to) {
        byte[] bytes = new byte[8192];
        try {
            for (int count = from.read(bytes); count >= 0; count = from.read(bytes)) {
                to.write(bytes, 0, count);
                to.flush();
            }
        } catch (IOException e) {
            Pipes.end(process);
        }
    }
}
