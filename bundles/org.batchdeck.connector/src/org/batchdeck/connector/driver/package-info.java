/** What a scheduler's bundle implements: a live driver and log formats, each registered as a service. */
@NullMarked
package org.batchdeck.connector.driver;

import org.jspecify.annotations.NullMarked;
