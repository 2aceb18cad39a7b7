/** A scheduler's configuration files: reading them, patches to them, and replacing them safely. */
@NullMarked
package org.batchdeck.connector.config;

import org.jspecify.annotations.NullMarked;
