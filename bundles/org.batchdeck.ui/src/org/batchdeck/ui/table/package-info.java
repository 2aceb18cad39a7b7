/** The one table. */
@NullMarked
package org.batchdeck.ui.table;

import org.jspecify.annotations.NullMarked;
