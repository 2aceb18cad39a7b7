package org.batchdeck.organization.internal.access.ui;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.cluster.Cluster;
import org.batchdeck.connector.dataset.Datasets;
import org.batchdeck.connector.dataset.Filter;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.connector.model.Credential;
import org.batchdeck.connector.model.Credential.Ref;
import org.batchdeck.connector.text.NaturalOrder;
import org.batchdeck.connector.text.Words;
import org.batchdeck.organization.internal.access.AccessDataset;
import org.batchdeck.organization.internal.access.Reach;
import org.batchdeck.organization.internal.access.Rights;
import org.batchdeck.organization.internal.credential.CredentialsDataset;
import org.batchdeck.ui.Desk;
import org.batchdeck.ui.Feed;
import org.batchdeck.ui.Pane;
import org.batchdeck.ui.Selection;
import org.batchdeck.ui.graph.GraphPanel;
import org.batchdeck.ui.graph.Network;
import org.batchdeck.ui.look.Chip;
import org.batchdeck.ui.look.Grids;
import org.batchdeck.ui.look.Ink;
import org.batchdeck.ui.look.Look;
import org.batchdeck.ui.table.DataTable;
import org.eclipse.jface.fieldassist.ContentProposal;
import org.eclipse.jface.fieldassist.ContentProposalAdapter;
import org.eclipse.jface.fieldassist.IContentProposal;
import org.eclipse.jface.fieldassist.IContentProposalListener;
import org.eclipse.jface.fieldassist.TextContentAdapter;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Text;

/** The access graph with its picker, and the same links as a table. */
final class AccessPanel implements GraphPanel.Guide {
    private static final int MOST_PROPOSALS = 50;

    private final Desk desk;
    private final Datasets datasets;
    private final Composite frame;
    private final Text picker;
    private final Map<Reach.Side, Button> sides = new EnumMap<>(Reach.Side.class);
    private final Chip asTable;
    private final StackLayout stack = new StackLayout();
    private final GraphPanel graph;
    private final DataTable table;
    private final Feed<Picture> feed;
    private List<Ref> choices = List.of();
    private String centre;

    /** @param first the credential to start with; empty for any */
    AccessPanel(Composite parent, Desk desk, Datasets datasets, String first) {
        this.desk = desk;
        this.datasets = datasets;
        centre = first;
        frame = Grids.grid(parent, 1, 0, 0);
        Composite bar = Grids.wide(Look.on(Ink.RAISED, Grids.grid(frame, 4, 5, 10)));
        picker = picker(bar);
        side(bar, Reach.Side.REACHED_BY, "Who can reach it");
        side(bar, Reach.Side.REACHES, "What it can reach");
        asTable = Chip.button(bar, desk.look(), "As Table", this::toggle);
        Pane pane = new Pane(frame, desk);
        Grids.filling(pane.control());
        Composite content = new Composite(pane.content(), SWT.NONE);
        content.setLayout(stack);
        graph = new GraphPanel(content, desk.look(), this);
        table = new DataTable(content, desk, AccessDataset.ID, AccessDataset.ID, AccessDataset.PRESETS);
        stack.topControl = graph.control();
        feed = pane.feed(Rights.PARTS, reader(), picture -> picture.rows().notices(), this::show);
    }

    Control control() {
        return frame;
    }

    void focus() {
        graph.focus();
    }

    /** @param credential as {@link Rights#named} takes it */
    void centreOn(String credential) {
        centre = credential;
        picker.setText(credential);
        feed.setReader(reader());
    }

    @Override
    public List<String> groups() {
        return List.of(Credential.USER, Credential.ACCOUNT, Credential.QUEUE, Credential.QOS, Credential.GROUP);
    }

    @Override
    public void centre(Network.Vertex vertex) {
        centreOn(vertex.key());
    }

    @Override
    public void open(List<Network.Vertex> vertices) {
        if (vertices.size() > 1) {
            table.reveal(Filter.term("kind", vertices.getFirst().group()));
            toggle();
            return;
        }
        String filter =
                Filter.term(AccessDataset.CREDENTIAL, vertices.getFirst().key());
        Request request = Request.of(desk.cluster(), desk.zone());
        desk.inBackground(
                frame,
                () -> Filter.apply(filter, datasets.read(CredentialsDataset.ID, request), request.zone()),
                row -> {
                    if (row.size() == 0) {
                        throw Fault.failed("The scheduler does not list "
                                + Words.oneLine(vertices.getFirst().key()) + ".");
                    }
                    desk.select(new Selection(CredentialsDataset.ID, row, this));
                    desk.openSelection(frame);
                });
    }

    private Text picker(Composite bar) {
        Text text = Grids.wide(new Text(bar, SWT.BORDER));
        text.setData("id", AccessDataset.CREDENTIAL);
        text.setMessage("A user, group, account, queue or QoS");
        text.setText(centre);
        ContentProposalAdapter completion = new ContentProposalAdapter(
                text,
                new TextContentAdapter(),
                (typed, caret) -> choices.stream()
                        .map(Ref::words)
                        .filter(words -> words.contains(typed.strip()))
                        .sorted(Comparator.comparingInt(String::length).thenComparing(NaturalOrder::compare))
                        .limit(MOST_PROPOSALS)
                        .map(ContentProposal::new)
                        .toArray(IContentProposal[]::new),
                null,
                null);
        completion.setProposalAcceptanceStyle(ContentProposalAdapter.PROPOSAL_REPLACE);
        completion.addContentProposalListener((IContentProposalListener) chosen -> centreOn(chosen.getContent()));
        text.addListener(SWT.DefaultSelection, event -> centreOn(text.getText()));
        return text;
    }

    private void side(Composite bar, Reach.Side side, String label) {
        String key = "access." + Words.id(side.name());
        Button box = new Button(bar, SWT.CHECK);
        box.setText(label);
        box.setSelection(Boolean.parseBoolean(desk.memory().get(key, "true")));
        box.addListener(SWT.Selection, event -> {
            desk.memory().put(key, String.valueOf(box.getSelection()));
            centreOn(centre);
        });
        sides.put(side, box);
    }

    private void toggle() {
        boolean rows = stack.topControl == graph.control();
        stack.topControl = rows ? table.control() : graph.control();
        asTable.text(rows ? "As Graph" : "As Table");
        graph.control().getParent().layout();
    }

    private Function<Cluster, Picture> reader() {
        String typed = centre;
        Set<Reach.Side> shown = sides.entrySet().stream()
                .filter(side -> side.getValue().getSelection())
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        return cluster -> Picture.of(cluster, desk.zone(), typed, shown);
    }

    private void show(Picture picture) {
        if (picker.getText().equals(centre) && !centre.equals(picture.centre().words())) {
            picker.setText(picture.centre().words());
        }
        centre = picture.centre().words();
        choices = picture.choices();
        graph.show(picture.layout());
        table.show(picture.rows());
    }
}
