/** Reading the log, and setting its levels. */
@NullMarked
package org.batchdeck.diagnostics.internal.log;

import org.jspecify.annotations.NullMarked;
