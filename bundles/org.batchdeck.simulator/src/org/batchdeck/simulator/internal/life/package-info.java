/** What happens in the demo: submissions, jobs' fates and incidents, all drawn from the seed. */
@NullMarked
package org.batchdeck.simulator.internal.life;

import org.jspecify.annotations.NullMarked;
