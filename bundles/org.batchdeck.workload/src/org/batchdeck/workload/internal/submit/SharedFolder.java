package org.batchdeck.workload.internal.submit;

import java.util.List;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.change.Action;
import org.batchdeck.connector.change.KeptAction;
import org.batchdeck.connector.document.Document;

/** The document that says where a cluster's shared outlines are. */
public record SharedFolder(String path) {
    static final SharedFolder USUAL = new SharedFolder("/var/lib/batchdeck/outlines");

    public SharedFolder {
        if (path == null || !path.matches("/\\P{Cc}*")) {
            throw Fault.badInput(
                    "The folder of shared outlines must be a path on the cluster that starts with a slash.");
        }
    }

    /** Chooses another. The outlines in the earlier one stay there. */
    record Choice(Document<SharedFolder> document, SharedFolder folder, List<String> items) implements KeptAction {
        @Override
        public String kind() {
            return "outline folder";
        }

        @Override
        public String describe() {
            return "Keep shared outlines in " + folder.path;
        }

        @Override
        public Action only(List<String> some) {
            return new Choice(document, folder, some);
        }

        @Override
        public void keep() {
            document.change(earlier -> folder);
        }
    }
}
