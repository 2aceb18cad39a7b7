/** What qconf holds of each kind of object, as settings. */
@NullMarked
package org.batchdeck.connector.gridengine.internal.schema;

import org.jspecify.annotations.NullMarked;
