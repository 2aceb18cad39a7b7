package org.batchdeck.acceptance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of docs/architecture.md. A bundle that is not named here is an area, or under connector a driver. */
class ArchitectureTest {
    private static final String PREFIX = "org.batchdeck.";
    private static final Path BUNDLES = Path.of(System.getProperty("checkout"), "bundles");
    private static final Map<String, Set<String>> SHARED = Map.of(
            "connector", Set.of(),
            "simulator", Set.of("connector"),
            "ui", Set.of("connector"),
            "reporting", Set.of("connector", "ui"),
            "cli", Set.of("connector"),
            "workbench", Set.of("connector", "ui"));

    @TempDir
    Path folder;

    static List<String> bundles() throws IOException {
        try (Stream<Path> folders = Files.list(BUNDLES)) {
            return folders.filter(bundle -> Files.isDirectory(bundle.resolve("src")))
                    .map(bundle -> bundle.getFileName().toString().substring(PREFIX.length()))
                    .filter(name -> !name.endsWith(".tests"))
                    .sorted()
                    .toList();
        }
    }

    static List<String> areas() throws IOException {
        return bundles().stream()
                .filter(name -> !SHARED.containsKey(name) && !name.startsWith("connector."))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("bundles")
    void dependenciesPointOneWay(String bundle) throws IOException {
        Set<String> allowed = SHARED.getOrDefault(
                bundle,
                bundle.startsWith("connector.")
                        ? Set.of("connector")
                        : Set.of("connector", "ui", "reporting", "simulator"));
        assertThat(header(bundle, "Require-Bundle").filter(name -> name.startsWith(PREFIX)))
                .allMatch(name -> allowed.contains(name.substring(PREFIX.length())));
        // OSGi then enforces the rest, since there is no other way to see one of our packages.
        assertThat(header(bundle, "Import-Package")).noneMatch(name -> name.startsWith(PREFIX));
        assertThat(header(bundle, "DynamicImport-Package")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("bundles")
    void aPackageIsExportedOrInternalAndSaysWhatBelongsInIt(String bundle) throws IOException {
        List<String> exported = header(bundle, "Export-Package").toList();
        Set<String> packages =
                classesOf(bundle).stream().map(type -> type.getPackageName()).collect(Collectors.toSet());
        assertThat(packages).isNotEmpty().allSatisfy(name -> {
            assertThat(name).startsWith(PREFIX + bundle);
            assertThat(exported.contains(name)).as("%s is exported", name).isEqualTo(!name.contains(".internal"));
            assertThat(BUNDLES.resolve(PREFIX + bundle + "/src/" + name.replace('.', '/') + "/package-info.java"))
                    .exists();
        });
    }

    @ParameterizedTest
    @MethodSource("bundles")
    void onlyUiPackagesTouchTheScreenAndNoStaticFieldChanges(String bundle) {
        JavaClasses classes = classesOf(bundle);
        noClasses()
                .that()
                .resideOutsideOfPackage("..ui..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.eclipse.swt..", "org.eclipse.jface..", "org.eclipse.e4..", "org.batchdeck..ui..")
                .allowEmptyShould(true)
                .check(classes);
        fields().that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .beFinal()
                .allowEmptyShould(true)
                .check(classes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"slurm", "gridengine", "pbs", "lsf"})
    void eachSchedulerIsAFeatureOfTheProductAndOfTheUpdateSite(String scheduler) {
        String feature = PREFIX + scheduler + ".feature";
        assertThat(BUNDLES.resolveSibling("features/" + feature + "/feature.xml"))
                .content()
                .contains(PREFIX + "connector." + scheduler);
        assertThat(Product.BUILT.resolve("features")).isDirectoryContaining("glob:**/" + feature + "_*");
        assertThat(BUNDLES.resolveSibling("releng/org.batchdeck.site/category.xml"))
                .content()
                .contains(feature);
    }

    @ParameterizedTest
    @MethodSource("areas")
    void withoutAnAreaTheRestRuns(String area) throws Exception {
        Path install = Files.createDirectories(folder.resolve("install"));
        Product.tool("cp", "-R", Product.BUILT + "/.", install);
        Path list = install.resolve("configuration/org.eclipse.equinox.simpleconfigurator/bundles.info");
        Files.write(
                list,
                Files.readAllLines(list).stream()
                        .filter(line -> !line.startsWith(PREFIX + area + ","))
                        .toList());
        Product lesser = new Product(install, Product.looking().home());

        assertThat(lesser.rows("show"))
                .hasSizeLessThan(
                        new Product(Product.BUILT, lesser.home()).rows("show").size());
        try (Window window = Window.open(lesser, "demo")) {
            assertThat(lesser.rows("show", "overview")).isNotEmpty();
            assertThat(window.process().isAlive()).isTrue();
        }
    }

    private static JavaClasses classesOf(String bundle) {
        return new ClassFileImporter().importPath(BUNDLES.resolve(PREFIX + bundle + "/target/classes"));
    }

    private static Stream<String> header(String bundle, String name) throws IOException {
        try (InputStream in = Files.newInputStream(BUNDLES.resolve(PREFIX + bundle + "/META-INF/MANIFEST.MF"))) {
            Attributes headers = new Manifest(in).getMainAttributes();
            return Stream.ofNullable(headers.getValue(name))
                    .flatMap(value -> Stream.of(value.split(",")))
                    .map(clause -> clause.split(";")[0].strip());
        }
    }
}
