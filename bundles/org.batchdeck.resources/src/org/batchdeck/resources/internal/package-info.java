/** The Resources area's datasets and Overview figures. */
@NullMarked
package org.batchdeck.resources.internal;

import org.jspecify.annotations.NullMarked;
