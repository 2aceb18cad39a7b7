/** Who may make which changes through Batchdeck. The scheduler stays the real authority. */
@NullMarked
package org.batchdeck.connector.role;

import org.jspecify.annotations.NullMarked;
