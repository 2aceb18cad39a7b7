/** Each account's statement for a month, and closing it. */
@NullMarked
package org.batchdeck.organization.internal.charge.statement;

import org.jspecify.annotations.NullMarked;
