/** How a bundle adds a command to the command line. */
@NullMarked
package org.batchdeck.connector.command;

import org.jspecify.annotations.NullMarked;
