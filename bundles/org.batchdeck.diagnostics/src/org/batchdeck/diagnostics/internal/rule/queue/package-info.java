/** The rules about queues, licences and reservations. */
@NullMarked
package org.batchdeck.diagnostics.internal.rule.queue;

import org.jspecify.annotations.NullMarked;
