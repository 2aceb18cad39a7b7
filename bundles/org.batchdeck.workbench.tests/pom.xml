<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.batchdeck</groupId>
    <artifactId>parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>
  <artifactId>org.batchdeck.workbench.tests</artifactId>
  <packaging>eclipse-test-plugin</packaging>

  <build>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>target-platform-configuration</artifactId>
        <configuration>
          <dependency-resolution>
            <extraRequirements>
              <requirement><type>eclipse-feature</type><id>org.batchdeck.runtime.feature</id><versionRange>0.0.0</versionRange></requirement>
              <requirement><type>eclipse-feature</type><id>org.batchdeck.core.feature</id><versionRange>0.0.0</versionRange></requirement>
              <requirement><type>eclipse-feature</type><id>org.batchdeck.slurm.feature</id><versionRange>0.0.0</versionRange></requirement>
              <requirement><type>eclipse-feature</type><id>org.batchdeck.gridengine.feature</id><versionRange>0.0.0</versionRange></requirement>
              <requirement><type>eclipse-feature</type><id>org.batchdeck.workload.feature</id><versionRange>0.0.0</versionRange></requirement>
              <requirement><type>eclipse-feature</type><id>org.batchdeck.resources.feature</id><versionRange>0.0.0</versionRange></requirement>
              <requirement><type>eclipse-feature</type><id>org.batchdeck.organization.feature</id><versionRange>0.0.0</versionRange></requirement>
              <requirement><type>eclipse-feature</type><id>org.batchdeck.policies.feature</id><versionRange>0.0.0</versionRange></requirement>
              <requirement><type>eclipse-feature</type><id>org.batchdeck.statistics.feature</id><versionRange>0.0.0</versionRange></requirement>
              <requirement><type>eclipse-feature</type><id>org.batchdeck.diagnostics.feature</id><versionRange>0.0.0</versionRange></requirement>
            </extraRequirements>
          </dependency-resolution>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-surefire-plugin</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <useUIHarness>false</useUIHarness>
          <!-- The tests share one window and one demo. -->
          <runOrder>alphabetical</runOrder>
          <argLine>--enable-native-access=ALL-UNNAMED -Djava.awt.headless=true ${test.jvm}</argLine>
          <forkedProcessTimeoutInSeconds>600</forkedProcessTimeoutInSeconds>
          <bundleStartLevel>
            <bundle><id>org.apache.felix.scr</id><level>2</level><autoStart>true</autoStart></bundle>
            <bundle><id>org.eclipse.equinox.event</id><level>2</level><autoStart>true</autoStart></bundle>
          </bundleStartLevel>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
