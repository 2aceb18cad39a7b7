/** What the reports say of the nodes: what there is, and when and why it was out of service. */
@NullMarked
package org.batchdeck.resources.internal.inventory;

import org.jspecify.annotations.NullMarked;
