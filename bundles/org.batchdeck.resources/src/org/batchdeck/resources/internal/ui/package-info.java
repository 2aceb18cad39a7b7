/** What the Resources area adds to the window. */
@NullMarked
package org.batchdeck.resources.internal.ui;

import org.jspecify.annotations.NullMarked;
