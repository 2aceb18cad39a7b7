/** What the Log view offers. */
@NullMarked
package org.batchdeck.diagnostics.internal.log.ui;

import org.jspecify.annotations.NullMarked;
