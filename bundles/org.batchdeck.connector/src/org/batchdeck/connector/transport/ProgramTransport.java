package org.batchdeck.connector.transport;

import org.batchdeck.connector.Fault;
import org.jspecify.annotations.Nullable;

/** Reading and changing, for a transport that can run a program to its end. */
abstract class ProgramTransport implements Transport {

    /** @throws Fault only when the program has certainly not started */
    abstract <T> Ended<T> await(Call call, Parser<T> parser) throws Unfinished;

    @Override
    public <T> T read(Call call, Parser<T> parser) {
        try {
            return await(call, parser).value(call.program());
        } catch (Unfinished e) {
            throw Fault.failed(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public Output run(Call call) throws Unfinished {
        Ended<String> ended = await(call, Started::beginningOf);
        return new Output(ended.status(), Started.textOf(ended.parsed()), ended.errors());
    }

    @Override
    public Output ask(Call call) {
        try {
            return run(call);
        } catch (Unfinished e) {
            throw Fault.failed(String.valueOf(e.getMessage()));
        }
    }

    /** A change that was planned under an older profile, perhaps in another mode, must not start. */
    static Fault closed() {
        return Fault.failed("The connection has been closed, since its profile was edited or removed.");
    }

    /** @param bin null for the PATH */
    static Fault missing(Call call, @Nullable Object bin) {
        String from = call.program().startsWith("/") ? "" : " from " + (bin == null ? "the PATH" : bin);
        return Fault.failed(call.program() + " is missing or cannot be run" + from + ".");
    }
}
