/** How attempts get into the data files, and out of them again. */
@NullMarked
package org.batchdeck.connector.store.internal.write;

import org.jspecify.annotations.NullMarked;
