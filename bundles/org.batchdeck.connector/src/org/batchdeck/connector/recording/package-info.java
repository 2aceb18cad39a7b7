/** What is noted of a cluster as time passes: samples, and changes of state. */
@NullMarked
package org.batchdeck.connector.recording;

import org.jspecify.annotations.NullMarked;
