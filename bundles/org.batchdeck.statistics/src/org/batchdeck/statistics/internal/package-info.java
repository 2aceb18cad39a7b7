/** The Statistics area's datasets and commands. */
@NullMarked
package org.batchdeck.statistics.internal;

import org.jspecify.annotations.NullMarked;
