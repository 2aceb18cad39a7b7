package org.batchdeck.reporting.internal.birt;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.batchdeck.reporting.internal.Query;
import org.batchdeck.reporting.internal.Rows;
import org.eclipse.birt.core.data.ExpressionUtil;
import org.eclipse.birt.report.model.api.ComputedColumnHandle;
import org.eclipse.birt.report.model.api.DataSetHandle;
import org.eclipse.birt.report.model.api.DesignElementHandle;
import org.eclipse.birt.report.model.api.ReportDesignHandle;
import org.eclipse.birt.report.model.api.ReportItemHandle;
import org.eclipse.birt.report.model.api.StructureFactory;
import org.eclipse.birt.report.model.api.activity.SemanticException;
import org.eclipse.birt.report.model.api.elements.structures.ComputedColumn;
import org.eclipse.birt.report.model.api.elements.structures.ResultSetColumn;

/** Tells a design the columns of the datasets that it names, so that it need not declare or bind any. */
final class Bindings {
    /** A user property of the library's data set. */
    private static final String QUERY = "query";

    private Bindings() {}

    /** The design's queries, by the name of their data set. */
    static Map<String, Query> queries(ReportDesignHandle design, Map<String, String> parameters) {
        Map<String, Query> queries = new LinkedHashMap<>();
        for (DesignElementHandle dataSet : design.getDataSets().getContents()) {
            if (dataSet.getProperty(QUERY) instanceof String text) {
                queries.put(dataSet.getName(), Query.parse(text, parameters));
            }
        }
        return queries;
    }

    static void declare(DataSetHandle dataSet, Rows rows) throws SemanticException {
        dataSet.clearProperty(DataSetHandle.RESULT_SET_HINTS_PROP);
        int position = 1;
        for (Map.Entry<String, String> type : rows.types().entrySet()) {
            ResultSetColumn column = StructureFactory.createResultSetColumn();
            column.setColumnName(type.getKey());
            column.setDataType(type.getValue());
            column.setPosition(position++);
            dataSet.getPropertyHandle(DataSetHandle.RESULT_SET_HINTS_PROP).addItem(column);
        }
        for (Iterator<?> clients = dataSet.clientsIterator(); clients.hasNext(); ) {
            if (clients.next() instanceof ReportItemHandle item) {
                bind(item, rows);
            }
        }
    }

    private static void bind(ReportItemHandle item, Rows rows) throws SemanticException {
        // BIRT drops a library item's bindings from an item that extends it with another data set.
        if (item.getExtends() instanceof ReportItemHandle base) {
            for (Iterator<?> bindings = base.columnBindingsIterator(); bindings.hasNext(); ) {
                if (bindings.next() instanceof ComputedColumnHandle binding) {
                    add(item, (ComputedColumn) binding.getStructure().copy());
                }
            }
        }
        for (Map.Entry<String, String> type : rows.types().entrySet()) {
            ComputedColumn binding = StructureFactory.createComputedColumn();
            binding.setName(type.getKey());
            binding.setDataType(type.getValue());
            binding.setExpression(ExpressionUtil.createJSDataSetRowExpression(type.getKey()));
            add(item, binding);
        }
    }

    private static void add(ReportItemHandle item, ComputedColumn binding) throws SemanticException {
        if (item.findColumnBinding(binding.getName()) == null) {
            item.getColumnBindings().addItem(binding);
        }
    }
}
