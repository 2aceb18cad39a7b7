/** How Grid Engine writes things: its XML, settings, amounts, task ids and holds. */
@NullMarked
package org.batchdeck.connector.gridengine.internal.notation;

import org.jspecify.annotations.NullMarked;
