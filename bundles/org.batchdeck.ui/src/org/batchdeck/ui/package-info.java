/** What the views share: the desk they stand on, and how data reaches them. */
@NullMarked
package org.batchdeck.ui;

import org.jspecify.annotations.NullMarked;
