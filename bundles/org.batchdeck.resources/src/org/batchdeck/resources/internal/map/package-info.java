/** The cluster map without its screen: racks, what colours a node, the layout and its pixels. */
@NullMarked
package org.batchdeck.resources.internal.map;

import org.jspecify.annotations.NullMarked;
