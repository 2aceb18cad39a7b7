/** Trying a policy on past work: the {@code simulate} command, comparisons and sweeps. */
@NullMarked
package org.batchdeck.policies.internal.trial;

import org.jspecify.annotations.NullMarked;
