/** Reads lsb.acct. */
@NullMarked
package org.batchdeck.connector.lsf.internal.accounting;

import org.jspecify.annotations.NullMarked;
