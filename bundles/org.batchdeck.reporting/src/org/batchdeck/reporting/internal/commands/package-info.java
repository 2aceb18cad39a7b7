/** The report commands. */
@NullMarked
package org.batchdeck.reporting.internal.commands;

import org.jspecify.annotations.NullMarked;
