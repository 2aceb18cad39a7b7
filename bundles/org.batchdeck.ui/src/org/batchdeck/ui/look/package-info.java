/** The themes, and the small widgets that paint themselves in them. */
@NullMarked
package org.batchdeck.ui.look;

import org.jspecify.annotations.NullMarked;
