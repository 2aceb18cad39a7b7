/** Samples, their roll-ups and changes of state, kept beside a cluster's attempts under a manifest of their own. */
@NullMarked
package org.batchdeck.connector.store.internal.recording;

import org.jspecify.annotations.NullMarked;
