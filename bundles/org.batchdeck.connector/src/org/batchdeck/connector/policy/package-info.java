/** How a scheduler chooses what runs: its settings, fair shares and priorities. */
@NullMarked
package org.batchdeck.connector.policy;

import org.jspecify.annotations.NullMarked;
