/** Reads the accounting file, in each of its forms. */
@NullMarked
package org.batchdeck.connector.gridengine.internal.accounting;

import org.jspecify.annotations.NullMarked;
