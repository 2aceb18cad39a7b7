/** The Overview, to which each area contributes figures. */
@NullMarked
package org.batchdeck.connector.overview;

import org.jspecify.annotations.NullMarked;
