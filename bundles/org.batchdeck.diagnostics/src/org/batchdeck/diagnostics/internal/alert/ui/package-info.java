/** The buttons and forms of alerts, silences and rules. */
@NullMarked
package org.batchdeck.diagnostics.internal.alert.ui;

import org.jspecify.annotations.NullMarked;
