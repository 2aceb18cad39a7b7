/** The embedded DuckDB, and the SQL that is particular to it. */
@NullMarked
package org.batchdeck.connector.store.internal.engine;

import org.jspecify.annotations.NullMarked;
