/** Creating, modifying and deleting whatever a scheduler describes by settings, and the notes that Batchdeck keeps beside them. */
@NullMarked
package org.batchdeck.connector.edit;

import org.jspecify.annotations.NullMarked;
