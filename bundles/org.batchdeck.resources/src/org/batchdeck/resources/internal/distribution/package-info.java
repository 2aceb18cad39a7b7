/** How evenly the nodes are used. */
@NullMarked
package org.batchdeck.resources.internal.distribution;

import org.jspecify.annotations.NullMarked;
