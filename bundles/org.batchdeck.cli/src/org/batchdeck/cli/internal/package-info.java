/** The application that every start goes through: it runs a command, or opens the workbench. */
@NullMarked
package org.batchdeck.cli.internal;

import org.jspecify.annotations.NullMarked;
