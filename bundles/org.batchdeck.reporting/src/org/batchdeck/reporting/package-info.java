/** The installed reports, and their export to files. */
@NullMarked
package org.batchdeck.reporting;

import org.jspecify.annotations.NullMarked;
