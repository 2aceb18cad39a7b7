<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.batchdeck</groupId>
    <artifactId>releng</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>org.batchdeck.acceptance</artifactId>
  <packaging>jar</packaging>
  <description>Runs the built product as its users do, and holds the dependency rules.</description>

  <dependencies>
    <!-- Only so that the product is built first. -->
    <dependency>
      <groupId>org.batchdeck</groupId>
      <artifactId>org.batchdeck.product</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <!-- Only so that these tests, which use the same screen and test bed, have ended. -->
    <dependency>
      <groupId>org.batchdeck</groupId>
      <artifactId>org.batchdeck.workbench.tests</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.23.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <testSourceDirectory>src_test</testSourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Classes run side by side, but for those that lock the same test bed. -->
          <properties>
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.mode.classes.default = concurrent
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = 3
              junit.jupiter.execution.parallel.config.fixed.max-pool-size = 8
            </configurationParameters>
          </properties>
          <systemPropertyVariables>
            <checkout>${root}</checkout>
            <product>${root}/releng/org.batchdeck.product/target/products/batchdeck/${host.os}/${host.ws}/${host.arch}</product>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
