/** Following another's history and documents, in a shared folder or mirrored over SSH. */
@NullMarked
package org.batchdeck.connector.team;

import org.jspecify.annotations.NullMarked;
