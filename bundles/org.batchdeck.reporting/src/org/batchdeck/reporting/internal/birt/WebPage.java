package org.batchdeck.reporting.internal.birt;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.eclipse.birt.report.engine.api.HTMLImageHandler;
import org.eclipse.birt.report.engine.api.HTMLRenderOption;
import org.eclipse.birt.report.engine.api.IImage;
import org.eclipse.birt.report.engine.api.script.IReportContext;

/** Makes BIRT's HTML one file that needs no other, and in which no script runs. */
final class WebPage extends HTMLImageHandler {
    private static final String HEAD = """
            <head>
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
            <style>
            @media screen { body { margin: 24px auto !important; width: max-content; zoom: 1.25; } }
            td, th { overflow-wrap: anywhere; }
            </style>""";

    private WebPage() {}

    static HTMLRenderOption options() {
        HTMLRenderOption options = new HTMLRenderOption();
        options.setImageHandler(new WebPage());
        options.setSupportedImageFormats("SVG;PNG;JPG;GIF");
        options.setHtmlPagination(false);
        options.setEnableAgentStyleEngine(true);
        return options;
    }

    /** BIRT escapes {@code <} in text, so these match its own markup alone. */
    static String finish(String html) {
        return html.replaceFirst("<head>", HEAD)
                .replaceAll("(?s)<script\\b.*?</script>", "")
                .replaceAll("<embed\\b([^>]*?) onresize=\"[^\"]*\"", "<img$1")
                .replace("</embed>", "");
    }

    @Override
    public String onCustomImage(IImage image, IReportContext context) {
        byte[] content = image.getImageData();
        if ("image/svg+xml".equals(image.getMimeType())) {
            // A browser without our font would fall back on a serif one.
            content = new String(content, StandardCharsets.UTF_8)
                    .replace(
                            "font-family=\"" + Typeface.FAMILY,
                            "font-family=\"" + Typeface.FAMILY + ", Arial, sans-serif")
                    .getBytes(StandardCharsets.UTF_8);
        }
        return "data:" + image.getMimeType() + ";base64," + Base64.getEncoder().encodeToString(content);
    }

    @Override
    public String onDesignImage(IImage image, IReportContext context) {
        return onCustomImage(image, context);
    }

    @Override
    public String onFileImage(IImage image, IReportContext context) {
        return onCustomImage(image, context);
    }
}
