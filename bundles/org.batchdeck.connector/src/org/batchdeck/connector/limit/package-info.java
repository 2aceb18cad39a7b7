/** Which jobs count against a limit, and how much of it they take. */
@NullMarked
package org.batchdeck.connector.limit;

import org.jspecify.annotations.NullMarked;
