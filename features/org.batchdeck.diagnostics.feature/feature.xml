<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.batchdeck.diagnostics.feature" label="Batchdeck Diagnostics" version="0.1.0.qualifier" provider-name="Batchdeck">
  <description>Alerts, explanations, triggers and support.</description>
  <plugin id="org.batchdeck.diagnostics" version="0.0.0"/>
</feature>
