package org.batchdeck.simulator;

/** By what a started job fills its nodes. To start, it always needs all that it asks for to be free. */
enum Busy {
    ALLOCATED,
    USED,
    EITHER;

    Claim held(Claim asked, Use use) {
        if (this == ALLOCATED) {
            return asked;
        }
        double least = this == USED ? 0 : 1;
        return new Claim(
                Math.max(1, (int) Math.ceil(asked.cores() * Math.max(least, use.cpu()))),
                (long) Math.ceil(asked.memory() * Math.max(least, use.memory())),
                asked.gpus(),
                asked.seats(),
                asked.tenant());
    }
}
