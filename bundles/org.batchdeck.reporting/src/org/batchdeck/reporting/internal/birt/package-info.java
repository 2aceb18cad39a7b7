/** Lays a report out with BIRT. */
@NullMarked
package org.batchdeck.reporting.internal.birt;

import org.jspecify.annotations.NullMarked;
