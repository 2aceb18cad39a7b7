/** What running jobs use over time: how it is sampled, kept and read. */
@NullMarked
package org.batchdeck.connector.usage;

import org.jspecify.annotations.NullMarked;
