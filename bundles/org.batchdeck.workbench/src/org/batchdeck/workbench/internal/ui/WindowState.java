package org.batchdeck.workbench.internal.ui;

import java.util.List;
import org.batchdeck.ui.Memory;
import org.eclipse.e4.ui.model.application.ui.MUIElement;
import org.eclipse.e4.ui.model.application.ui.advanced.MPerspectiveStack;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.swt.graphics.Rectangle;

/** Remembers the window's place, the widths of its panels and the view in front. */
record WindowState(EModelService model, MWindow window, Memory memory) {
    static final List<String> SIDES = List.of("org.batchdeck.navigator.stack", "org.batchdeck.details.stack");
    private static final List<String> PANELS = List.of(SIDES.getFirst(), Views.PERSPECTIVES, SIDES.getLast());

    /** @param screen the window is kept on it, since the screen it was last on may have gone */
    void restore(Rectangle screen) {
        int[] bounds = memory.numbers("window");
        window.setWidth(Math.min(screen.width, bounds.length == 4 ? Math.max(600, bounds[2]) : window.getWidth()));
        window.setHeight(Math.min(screen.height, bounds.length == 4 ? Math.max(400, bounds[3]) : window.getHeight()));
        int spareX = screen.width - window.getWidth();
        int spareY = screen.height - window.getHeight();
        window.setX(screen.x + (bounds.length == 4 ? Math.clamp(bounds[0] - screen.x, 0, spareX) : spareX / 2));
        window.setY(screen.y + (bounds.length == 4 ? Math.clamp(bounds[1] - screen.y, 0, spareY) : spareY / 2));
        for (String id : PANELS) {
            for (int weight : memory.numbers("weight." + id)) {
                model.find(id, window).setContainerData(Integer.toString(weight));
            }
        }
        SIDES.forEach(id ->
                model.find(id, window).setVisible(!memory.get("shown." + id, "").equals("false")));
        if (model.find(memory.get("view", ""), window) instanceof MPart part
                && part.isToBeRendered()
                && model.getPerspectiveFor(part) != null) {
            for (MUIElement element = part; !(element instanceof MPerspectiveStack); element = element.getParent()) {
                element.getParent().setSelectedElement(element);
            }
        }
    }

    void save() {
        memory.put("window", window.getX(), window.getY(), window.getWidth(), window.getHeight());
        PANELS.forEach(id -> memory.put("weight." + id, model.find(id, window).getContainerData()));
        SIDES.forEach(id ->
                memory.put("shown." + id, String.valueOf(model.find(id, window).isVisible())));
        Views.inFront((MPerspectiveStack) model.find(Views.PERSPECTIVES, window))
                .ifPresent(part -> memory.put("view", part.getElementId()));
    }
}
