/** Rates and rules, and what usage costs under them. */
@NullMarked
package org.batchdeck.organization.internal.charge;

import org.jspecify.annotations.NullMarked;
