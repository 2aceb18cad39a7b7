<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.batchdeck.workload.feature" label="Batchdeck Workload" version="0.1.0.qualifier" provider-name="Batchdeck">
  <description>Jobs.</description>
  <plugin id="org.batchdeck.workload" version="0.0.0"/>
</feature>
