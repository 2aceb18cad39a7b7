<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.batchdeck.gridengine.feature" label="Batchdeck Grid Engine Driver" version="0.1.0.qualifier" provider-name="Batchdeck">
  <description>Reads Grid Engine clusters and controls their jobs.</description>
  <plugin id="org.batchdeck.connector.gridengine" version="0.0.0"/>
</feature>
