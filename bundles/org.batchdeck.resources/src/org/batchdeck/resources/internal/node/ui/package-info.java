/** The actions, dialogs and editor pages of nodes. */
@NullMarked
package org.batchdeck.resources.internal.node.ui;

import org.jspecify.annotations.NullMarked;
