/** Values as people write and read them. */
@NullMarked
package org.batchdeck.connector.text;

import org.jspecify.annotations.NullMarked;
