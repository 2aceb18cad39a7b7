package org.batchdeck.connector.store.internal.query;

import org.batchdeck.connector.store.internal.files.Span;

/** A stretch of time whose figures go to the answer's period with this index. */
record Window(int period, Span span) {}
