/** Ways to start a shell on another machine, and what they share: settings, host keys and questions. */
@NullMarked
package org.batchdeck.connector.internal.link;

import org.jspecify.annotations.NullMarked;
