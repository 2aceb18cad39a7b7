/** How a driver reaches its scheduler. */
@NullMarked
package org.batchdeck.connector.transport;

import org.jspecify.annotations.NullMarked;
