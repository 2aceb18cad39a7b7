/** Budgets: what is left of them, who pays beyond them, and their caps in the scheduler. */
@NullMarked
package org.batchdeck.organization.internal.budget;

import org.jspecify.annotations.NullMarked;
