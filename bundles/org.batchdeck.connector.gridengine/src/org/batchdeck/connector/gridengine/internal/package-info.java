/** The Grid Engine driver and its session. */
@NullMarked
package org.batchdeck.connector.gridengine.internal;

import org.jspecify.annotations.NullMarked;
