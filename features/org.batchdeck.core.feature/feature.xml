<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.batchdeck.core.feature" label="Batchdeck Core" version="0.1.0.qualifier" provider-name="Batchdeck">
  <description>The connector, store, demo cluster, report engine, workbench and command line.</description>
  <plugin id="org.batchdeck.connector" version="0.0.0"/>
  <plugin id="org.batchdeck.connector.store" version="0.0.0"/>
  <plugin id="org.batchdeck.simulator" version="0.0.0"/>
  <plugin id="org.batchdeck.reporting" version="0.0.0"/>
  <plugin id="org.batchdeck.ui" version="0.0.0"/>
  <plugin id="org.batchdeck.workbench" version="0.0.0"/>
  <plugin id="org.batchdeck.cli" version="0.0.0"/>
</feature>
