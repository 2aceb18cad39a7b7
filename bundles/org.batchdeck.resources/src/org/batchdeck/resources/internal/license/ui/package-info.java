/** The Licences view, and the pages of a licence's editor. */
@NullMarked
package org.batchdeck.resources.internal.license.ui;

import org.jspecify.annotations.NullMarked;
