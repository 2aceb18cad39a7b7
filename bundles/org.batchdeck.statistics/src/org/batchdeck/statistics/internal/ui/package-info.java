/** The Statistics area's views. */
@NullMarked
package org.batchdeck.statistics.internal.ui;

import org.jspecify.annotations.NullMarked;
