/** The store as a service: Parquet files, queried by an embedded DuckDB. */
@NullMarked
package org.batchdeck.connector.store.internal;

import org.jspecify.annotations.NullMarked;
