/** What can be set on a thing, described once for its form, its command and its drivers. */
@NullMarked
package org.batchdeck.connector.setting;

import org.jspecify.annotations.NullMarked;
