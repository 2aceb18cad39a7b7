package org.batchdeck.simulator;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** The credentials of a job; empty where it has none. */
public record Owner(String user, String group, String account, String qos) {
    public static final Owner NOBODY = new Owner("", "", "", "");

    void write(DataOutput out) throws IOException {
        out.writeUTF(user);
        out.writeUTF(group);
        out.writeUTF(account);
        out.writeUTF(qos);
    }

    static Owner read(DataInput in) throws IOException {
        return new Owner(in.readUTF(), in.readUTF(), in.readUTF(), in.readUTF());
    }
}
