/** The one path for every change to a cluster: plan, preview, run, read back, log. */
@NullMarked
package org.batchdeck.connector.change;

import org.jspecify.annotations.NullMarked;
