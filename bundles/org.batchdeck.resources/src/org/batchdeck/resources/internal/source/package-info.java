/** The commands that add, edit and remove a connection's sources. */
@NullMarked
package org.batchdeck.resources.internal.source;

import org.jspecify.annotations.NullMarked;
