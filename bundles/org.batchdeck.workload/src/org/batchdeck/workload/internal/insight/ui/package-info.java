/** The job editor's page of insights. */
@NullMarked
package org.batchdeck.workload.internal.insight.ui;

import org.jspecify.annotations.NullMarked;
