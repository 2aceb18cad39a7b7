/** What the Lost Changes view offers. */
@NullMarked
package org.batchdeck.resources.internal.lost.ui;

import org.jspecify.annotations.NullMarked;
