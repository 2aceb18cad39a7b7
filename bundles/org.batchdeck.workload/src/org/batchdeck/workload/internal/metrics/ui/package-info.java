/** The job editor's Metrics page. */
@NullMarked
package org.batchdeck.workload.internal.metrics.ui;

import org.jspecify.annotations.NullMarked;
