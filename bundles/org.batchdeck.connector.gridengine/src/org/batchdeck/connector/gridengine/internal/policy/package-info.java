/** The scheduler's policy, the share tree and the priorities that follow from them. */
@NullMarked
package org.batchdeck.connector.gridengine.internal.policy;

import org.jspecify.annotations.NullMarked;
