/** The commands that change hosts, queues and the qmaster itself. */
@NullMarked
package org.batchdeck.connector.gridengine.internal.admin;

import org.jspecify.annotations.NullMarked;
