/** The datasets that read samples back. */
@NullMarked
package org.batchdeck.statistics.internal.graph;

import org.jspecify.annotations.NullMarked;
