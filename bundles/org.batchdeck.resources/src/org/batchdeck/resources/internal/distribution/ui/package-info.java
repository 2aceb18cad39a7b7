/** The view of the utilization distribution. */
@NullMarked
package org.batchdeck.resources.internal.distribution.ui;

import org.jspecify.annotations.NullMarked;
