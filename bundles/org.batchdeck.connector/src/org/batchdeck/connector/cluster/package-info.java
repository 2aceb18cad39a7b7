/** The clusters that a home knows, and the one poller that reads each. */
@NullMarked
package org.batchdeck.connector.cluster;

import org.jspecify.annotations.NullMarked;
