/** The nodes: their table, their editor, and what can be done to them. */
@NullMarked
package org.batchdeck.resources.internal.node;

import org.jspecify.annotations.NullMarked;
