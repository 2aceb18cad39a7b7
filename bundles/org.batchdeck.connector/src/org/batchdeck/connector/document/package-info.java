/** What a team decides about a cluster and the scheduler does not hold. */
@NullMarked
package org.batchdeck.connector.document;

import org.jspecify.annotations.NullMarked;
