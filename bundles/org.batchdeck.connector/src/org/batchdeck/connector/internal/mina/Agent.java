package org.batchdeck.connector.internal.mina;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.sshd.agent.common.AbstractAgentProxy;
import org.apache.sshd.client.auth.pubkey.KeyAgentIdentity;
import org.apache.sshd.client.auth.pubkey.PublicKeyIdentity;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;

/** The SSH agent, through Java's own Unix sockets; MINA's client for it needs a native library. */
final class Agent extends AbstractAgentProxy {
    private final Path socket;

    private Agent(Path socket) {
        super(null);
        this.socket = socket;
    }

    /** None when the agent has gone, as after its terminal was closed. */
    static List<PublicKeyIdentity> keysAt(Path socket) {
        Agent agent = new Agent(socket);
        List<PublicKeyIdentity> keys = new ArrayList<>();
        try {
            agent.getIdentities().forEach(key -> keys.add(new KeyAgentIdentity(agent, key.getKey(), key.getValue())));
            return keys;
        } catch (IOException e) {
            return List.of();
        }
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    protected Buffer request(Buffer message) throws IOException {
        try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            Channels.newOutputStream(channel).write(message.getCompactData());
            DataInputStream answer = new DataInputStream(Channels.newInputStream(channel));
            return new ByteArrayBuffer(answer.readNBytes(answer.readInt()));
        }
    }
}
