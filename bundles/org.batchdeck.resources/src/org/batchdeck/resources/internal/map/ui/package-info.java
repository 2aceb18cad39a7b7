/** The cluster map on the screen. */
@NullMarked
package org.batchdeck.resources.internal.map.ui;

import org.jspecify.annotations.NullMarked;
