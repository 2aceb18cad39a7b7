package org.batchdeck.simulator.internal.life;

/** Why a node is out of service: it is down, or else it was drained. */
public record Outage(boolean down, String reason) {}
