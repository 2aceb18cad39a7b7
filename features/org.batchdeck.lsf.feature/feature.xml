<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.batchdeck.lsf.feature" label="Batchdeck LSF Driver" version="0.1.0.qualifier" provider-name="Batchdeck">
  <description>Imports LSF's accounting log.</description>
  <plugin id="org.batchdeck.connector.lsf" version="0.0.0"/>
</feature>
