/** Mail and webhooks, for alerts, triggers and reports. */
@NullMarked
package org.batchdeck.connector.send;

import org.jspecify.annotations.NullMarked;
