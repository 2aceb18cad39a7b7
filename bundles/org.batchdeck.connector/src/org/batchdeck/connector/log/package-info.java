/** What the readers of accounting logs share: lines, fields, numbers and bad values. */
@NullMarked
package org.batchdeck.connector.log;

import org.jspecify.annotations.NullMarked;
