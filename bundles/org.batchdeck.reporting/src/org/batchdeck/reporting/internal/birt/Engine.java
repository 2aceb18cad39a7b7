package org.batchdeck.reporting.internal.birt;

import com.ibm.icu.util.TimeZone;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.batchdeck.connector.Fault;
import org.batchdeck.connector.dataset.Request;
import org.batchdeck.reporting.Report;
import org.batchdeck.reporting.internal.Edition;
import org.batchdeck.reporting.internal.Format;
import org.batchdeck.reporting.internal.Lettering;
import org.batchdeck.reporting.internal.Query;
import org.eclipse.birt.core.exception.BirtException;
import org.eclipse.birt.core.framework.Platform;
import org.eclipse.birt.report.engine.api.EngineConfig;
import org.eclipse.birt.report.engine.api.EngineConstants;
import org.eclipse.birt.report.engine.api.IEngineTask;
import org.eclipse.birt.report.engine.api.IPDFRenderOption;
import org.eclipse.birt.report.engine.api.IReportEngine;
import org.eclipse.birt.report.engine.api.IReportEngineFactory;
import org.eclipse.birt.report.engine.api.IReportRunnable;
import org.eclipse.birt.report.engine.api.IRunAndRenderTask;
import org.eclipse.birt.report.engine.api.PDFRenderOption;
import org.eclipse.birt.report.engine.api.RenderOption;
import org.eclipse.birt.report.model.api.DesignFileException;
import org.eclipse.birt.report.model.api.ReportDesignHandle;
import org.eclipse.core.runtime.FileLocator;
import org.osgi.framework.FrameworkUtil;

/** A running BIRT engine, for one thread at a time. */
public final class Engine implements AutoCloseable {
    private final Typeface typeface = new Typeface();
    private final IReportEngine birt;

    /** A finished file, and what whoever asked for it should be told. */
    public record Result(ByteArrayOutputStream content, List<String> warnings) {}

    public Engine() {
        EngineConfig config = new EngineConfig();
        config.setLogConfig(null, Level.WARNING);
        config.setAppContext(
                new HashMap<>(Map.of(EngineConstants.APPCONTEXT_CLASSLOADER_KEY, Engine.class.getClassLoader())));
        try {
            URL library = FrameworkUtil.getBundle(Engine.class).getEntry("reports/");
            config.setResourcePath(FileLocator.toFileURL(library).getPath());
        } catch (IOException e) {
            throw Fault.failed("The reports' library cannot be loaded", e);
        }
        Object factory = Platform.createFactoryObject(IReportEngineFactory.EXTENSION_REPORT_ENGINE_FACTORY);
        birt = ((IReportEngineFactory) factory).createReportEngine(config);
    }

    /** @param reader reads the design's queries */
    public Result render(
            Report report, Request request, Format format, BiFunction<Map<String, Query>, Lettering, Edition> reader) {
        // A browser finds a font for any letter; only what Unicode does not define would spoil a chart's XML.
        Lettering lettering = new Lettering(format == Format.PDF ? typeface::has : Character::isDefined);
        Map<String, String> parameters = report.settingsIn(request);
        try (Mishaps mishaps = new Mishaps();
                InputStream in = report.design().toURL().openStream()) {
            IReportRunnable runnable = birt.openReportDesign(report.design().toString(), in);
            ReportDesignHandle design = (ReportDesignHandle) runnable.getDesignHandle();
            Map<String, Query> queries = Bindings.queries(design, parameters);
            Edition edition = reader.apply(queries, lettering);
            new Listings(design, edition).expand();
            for (String name : queries.keySet()) {
                Bindings.declare(design.findDataSet(name), edition.rows(name));
            }
            Safeguards.apply(design, lettering);
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            Optional<Throwable> error = mishaps.first(run(runnable, edition, parameters, format, content));
            if (error.isPresent()) {
                throw failure(report, error.get());
            }
            if (format == Format.HTML) {
                String page = WebPage.finish(content.toString(StandardCharsets.UTF_8));
                content.reset();
                content.writeBytes(page.getBytes(StandardCharsets.UTF_8));
            }
            return new Result(
                    content,
                    Stream.concat(edition.notices().stream(), lettering.warning().stream())
                            .toList());
        } catch (IOException | BirtException e) {
            throw failure(report, e);
        }
    }

    @Override
    public void close() {
        birt.destroy();
    }

    /** Gives the errors that BIRT met. */
    private List<?> run(
            IReportRunnable runnable, Edition edition, Map<String, String> parameters, Format format, OutputStream out)
            throws BirtException {
        RenderOption options = switch (format) {
            case PDF -> pdfOptions();
            case HTML -> WebPage.options();
        };
        options.setOutputFormat(format.id());
        options.setOutputStream(out);
        IRunAndRenderTask task = birt.createRunAndRenderTask(runnable);
        try {
            task.setAppContext(new HashMap<>(Map.of(Edition.SCRIPT_NAME, edition)));
            task.setLocale(Locale.US);
            task.setTimeZone(TimeZone.getTimeZone(
                    java.util.TimeZone.getTimeZone(edition.zone()).getID()));
            task.setParameterValues(parameters);
            task.setErrorHandlingOption(IEngineTask.CANCEL_ON_ERROR);
            task.setRenderOption(options);
            task.run();
            return List.copyOf((List<?>) task.getErrors());
        } finally {
            task.close();
        }
    }

    private static RenderOption pdfOptions() {
        RenderOption options = new PDFRenderOption();
        // Otherwise a name that is wider than its column is clipped.
        options.setOption(IPDFRenderOption.PDF_WORDBREAK, true);
        return options;
    }

    /** BIRT wraps an error many times over, and only the innermost says what is wrong. */
    private static Fault failure(Report report, Throwable error) {
        Throwable cause = error;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof DesignFileException file && !file.getErrorList().isEmpty()) {
            cause = new IllegalArgumentException(file.getErrorList().getFirst().getMessage());
        }
        return Fault.failed("The report " + report.id() + " cannot be made", cause);
    }
}
