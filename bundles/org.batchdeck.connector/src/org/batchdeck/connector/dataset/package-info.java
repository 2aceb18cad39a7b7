/** Named, typed tables: what views, charts, the command line and reports all read. */
@NullMarked
package org.batchdeck.connector.dataset;

import org.jspecify.annotations.NullMarked;
