package org.batchdeck.simulator.internal.life;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.edit.EditAction;
import org.batchdeck.connector.edit.Schema;

/** Carries out edits of any kind of entity. A checkpoint holds those that were made, and reading it makes them again. */
final class EditDesk {
    private final Map<String, Register> registers;
    private final Runnable afterEdits;
    private final List<Edit> made = new ArrayList<>();

    /**
     * @param registers by the ids of their kinds
     * @param afterEdits brings the rest of the world in line with the site
     */
    EditDesk(Map<String, Register> registers, Runnable afterEdits) {
        this.registers = registers;
        this.afterEdits = afterEdits;
    }

    Order.Answer carryOut(Schema schema, EditAction.Verb verb, Order order) {
        if (schema.refusals().get(verb) instanceof String why) {
            throw Fault.failed(why);
        }
        Map<String, String> values = order.values(schema.settings());
        Rules.require(verb != EditAction.Verb.DELETE || values.isEmpty(), "Deleting takes no options.");
        Register register = registerOf(schema.kind().id());
        boolean creates = verb == EditAction.Verb.CREATE;
        Order.Answer answer = order.forEach(name -> {
            Rules.require(
                    register.has(name) != creates,
                    creates ? "It exists already." : "There is no such " + schema.noun() + ".");
            Edit edit =
                    new Edit(schema.kind().id(), verb, creates ? schema.kind().checkedName(name) : name, values);
            register.prepare(edit);
            apply(edit);
        });
        afterEdits.run();
        return answer;
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(made.size());
        for (Edit edit : made) {
            edit.write(out);
        }
    }

    /** @return whether there were any */
    boolean read(DataInput in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            apply(Edit.read(in));
        }
        return !made.isEmpty();
    }

    private void apply(Edit edit) {
        registerOf(edit.kind()).apply(edit);
        made.add(edit);
    }

    private Register registerOf(String kind) {
        return Objects.requireNonNull(registers.get(kind));
    }
}
