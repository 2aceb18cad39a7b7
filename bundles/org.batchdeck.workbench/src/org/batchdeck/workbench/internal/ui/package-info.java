/** The window, and the parts that belong to no area. */
@NullMarked
package org.batchdeck.workbench.internal.ui;

import org.jspecify.annotations.NullMarked;
