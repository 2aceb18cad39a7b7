/** Plans actions into Grid Engine's commands. */
@NullMarked
package org.batchdeck.connector.gridengine.internal.control;

import org.jspecify.annotations.NullMarked;
