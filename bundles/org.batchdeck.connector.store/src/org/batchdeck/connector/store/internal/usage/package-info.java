/** Jobs' samples as Parquet files. */
@NullMarked
package org.batchdeck.connector.store.internal.usage;

import org.jspecify.annotations.NullMarked;
