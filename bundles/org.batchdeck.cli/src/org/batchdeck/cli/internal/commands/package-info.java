/** The commands that belong to no area. */
@NullMarked
package org.batchdeck.cli.internal.commands;

import org.jspecify.annotations.NullMarked;
