/** The connector's own contributions. */
@NullMarked
package org.batchdeck.connector.internal;

import org.jspecify.annotations.NullMarked;
