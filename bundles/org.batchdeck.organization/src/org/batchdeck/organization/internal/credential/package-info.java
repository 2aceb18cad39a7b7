/** The credentials: their table, their editors, and how near each is to its limits. */
@NullMarked
package org.batchdeck.organization.internal.credential;

import org.jspecify.annotations.NullMarked;
