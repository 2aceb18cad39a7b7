/** Rules, which look at a cluster and say what is wrong with it. */
@NullMarked
package org.batchdeck.connector.rule;

import org.jspecify.annotations.NullMarked;
