/** Alerts: what the rules have found, and what the team has made of it. */
@NullMarked
package org.batchdeck.diagnostics.internal.alert;

import org.jspecify.annotations.NullMarked;
