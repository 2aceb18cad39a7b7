/** The workbench's logic that needs no screen. */
@NullMarked
package org.batchdeck.workbench.internal;

import org.jspecify.annotations.NullMarked;
