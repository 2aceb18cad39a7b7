/** A layered graph around one centre: its layout, which needs no display, its painting and its input. */
@NullMarked
package org.batchdeck.ui.graph;

import org.jspecify.annotations.NullMarked;
