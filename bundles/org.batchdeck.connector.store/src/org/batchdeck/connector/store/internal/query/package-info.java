/** How a question is answered from the data files. */
@NullMarked
package org.batchdeck.connector.store.internal.query;

import org.jspecify.annotations.NullMarked;
