/** What a connection reads beside its scheduler, such as a licence server. */
@NullMarked
package org.batchdeck.connector.source;

import org.jspecify.annotations.NullMarked;
