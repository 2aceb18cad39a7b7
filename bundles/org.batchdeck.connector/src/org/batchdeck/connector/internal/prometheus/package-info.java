/** Samples of nodes and jobs from a Prometheus server. */
@NullMarked
package org.batchdeck.connector.internal.prometheus;

import org.jspecify.annotations.NullMarked;
