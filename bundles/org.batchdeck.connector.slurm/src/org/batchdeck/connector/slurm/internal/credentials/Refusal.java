package org.batchdeck.connector.slurm.internal.credentials;

/** Slurm cannot do this to one item; the others go on. It is thrown before anything is planned for that item. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String sentence) {
        super(sentence, null, false, false);
    }

    static void when(boolean refused, String sentence) {
        if (refused) {
            throw new Refusal(sentence);
        }
    }
}
