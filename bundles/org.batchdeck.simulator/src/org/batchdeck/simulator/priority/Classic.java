package org.batchdeck.simulator.priority;

/** Slurm's classic fair share: 2 to the power of minus the effective usage over the share. */
record Classic(double total, double dampening) {
    static void rate(Branch root, double dampening) {
        root.factor = 1;
        new Classic(root.meter.faded, dampening).walk(root, 1, 0);
    }

    private void walk(Branch account, double share, double effective) {
        for (Branch one : account.rivals) {
            double fraction = one.fraction();
            double own = total == 0 ? 0 : Math.min(1, one.meter.faded / total);
            double counted = account.parent == null ? own : own + (effective - own) * fraction;
            one.factor = share * fraction == 0 ? 0 : StrictMath.pow(2, -counted / (share * fraction) / dampening);
            walk(one, share * fraction, counted);
        }
    }
}
