/** Users, projects, access lists, departments and resource quota sets: reading them, their limits, and editing them. */
@NullMarked
package org.batchdeck.connector.gridengine.internal.credential;

import org.jspecify.annotations.NullMarked;
