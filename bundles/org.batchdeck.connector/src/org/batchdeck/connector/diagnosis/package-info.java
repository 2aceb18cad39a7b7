/** What drivers tell of troubles, and the log, from which secrets are kept. */
@NullMarked
package org.batchdeck.connector.diagnosis;

import org.jspecify.annotations.NullMarked;
